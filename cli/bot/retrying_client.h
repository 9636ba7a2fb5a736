#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "cli/source/api_client.h"
#include "cli/support/foreground.h"

namespace hnefatafl::cli {

/// A long poll of one second, so that a signal is soon noticed.
inline constexpr const char* kShortWait = "1";

/// The command has ended while a request waited for the server.
class Stopped : public std::exception {};

/// A bot's API client. It retries a request until the server answers, however long that takes, so every request must be
/// safe to repeat. Requests may come from many threads at once.
class RetryingClient {
 public:
  /// Throws if no server answers there within a few seconds.
  RetryingClient(const std::string& url, Foreground& foreground);

  Foreground& foreground() const { return foreground_; }
  const std::string& base() const { return base_; }

  /// Only while no request is under way.
  void use_key(std::string key) { key_ = std::move(key); }

  // These throw `Refused` or `Stopped`.
  JsonText get(std::string_view route, const http::Pairs& query = {});
  JsonText post(std::string_view route, const std::string& body = "");

  /// For the work of another thread than the command's. That one signs in again if the key is unknown.
  void end_on_fault(const std::function<void()>& work);

 private:
  JsonText send_with_retry(const std::function<JsonText(ApiClient&)>& request);

  Foreground& foreground_;
  std::string base_;
  std::string key_;
  std::optional<std::chrono::steady_clock::time_point> give_up_;
  std::atomic<bool> is_down_ = false;
  std::mutex mutex_;
  std::vector<ApiClient> idle_;
};

}  // namespace hnefatafl::cli
