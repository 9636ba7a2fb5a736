#include "cli/bot/retrying_client.h"

#include <algorithm>

#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;

/// Long enough for a server that was started at the same moment, and short enough for a mistyped address.
constexpr auto kWaitForFirstAnswer = 5s;

/// No request of a bot waits for more than a second, so one that takes this long is likely on a dead connection.
/// In case it is only slow, the limit doubles each time that it is reached.
constexpr auto kFirstTimeout = 4s;

// Exponential backoff, with a low cap: game clocks may run as soon as the server is back.
constexpr auto kFirstBackoff = 20ms;
constexpr auto kLongestBackoff = 250ms;

}  // namespace

RetryingClient::RetryingClient(const std::string& url, Foreground& foreground)
    : foreground_(foreground),
      base_(ApiClient(url).base()),
      give_up_(std::chrono::steady_clock::now() + kWaitForFirstAnswer) {
  try {
    get("Events", {{"limit", "1"}}).fields().text("logId");
  } catch (const events::BadRecord& fault) {
    throw std::runtime_error(fmt::format("{}: {}", events::printable(url), fault.what()));
  }
  give_up_.reset();
}

JsonText RetryingClient::get(std::string_view route, const http::Pairs& query) {
  return send_with_retry([&](ApiClient& client) { return client.get(route, query, key_); });
}

JsonText RetryingClient::post(std::string_view route, const std::string& body) {
  return send_with_retry([&](ApiClient& client) { return client.post(route, body, key_); });
}

void RetryingClient::end_on_fault(const std::function<void()>& work) {
  try {
    work();
  } catch (const Refused& refusal) {
    if (refusal.code != "unauthorized") foreground_.end(refusal.what());
  } catch (const std::exception& error) {
    foreground_.end(error.what());
  }
}

JsonText RetryingClient::send_with_retry(const std::function<JsonText(ApiClient&)>& request) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.emplace_back(base_);
  ApiClient client = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  auto timeout = kFirstTimeout;
  for (auto backoff = kFirstBackoff;; backoff = std::min(2 * backoff, kLongestBackoff)) {
    client.set_timeout(timeout);
    try {
      JsonText reply = request(client);
      if (is_down_.exchange(false)) foreground_.tell("The server is back.");
      lock.lock();
      idle_.push_back(std::move(client));
      return reply;
    } catch (const Unreachable& fault) {
      if (fault.kind == Unreachable::Kind::timeout) timeout = std::min(2 * timeout, ApiClient::kUsualTimeout);
      lock.lock();
      idle_.clear();  // Their connections are likely to be dead too.
      lock.unlock();
      if (give_up_ && std::chrono::steady_clock::now() >= *give_up_) throw;
      if (!give_up_ && !is_down_.exchange(true))
        foreground_.tell(fmt::format("Waiting for the server: {}", fault.what()));
    }
    if (foreground_.ending().wait_for(backoff)) throw Stopped();
  }
}

}  // namespace hnefatafl::cli
