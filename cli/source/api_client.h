#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "events/formats/json_fields.h"
#include "events/support/bad_record.h"
#include "http/message.h"

namespace hnefatafl::cli {

struct JsonText {
  explicit JsonText(std::string json) : text(std::move(json)), value(events::parse_json(text)) {}

  events::JsonFields fields() const { return events::JsonFields(value); }

  std::string text;
  rapidjson::Document value;
};

/// The server gave no answer, or one that says to try again later.
class Unreachable : public events::BadRecord {
 public:
  enum class Kind : std::uint8_t { timeout, rate_limit, other };

  Unreachable(std::string_view cause, Kind of_kind) : BadRecord("{}", cause), kind(of_kind) {}

  Kind kind;
};

/// The server has refused a request. `what()` is its message.
class Refused : public events::BadRecord {
 public:
  Refused(std::string_view message, std::string_view error_code) : BadRecord("{}", message), code(error_code) {}

  std::string code;
};

/// Calls a server's routes over one connection.
class ApiClient {
 public:
  /// The URL may end with the API's prefix.
  explicit ApiClient(std::string_view url);

  static constexpr std::chrono::seconds kUsualTimeout{60};
  void set_timeout(std::chrono::seconds longest_request);

  /// The URL up to the routes' names.
  const std::string& base() const { return base_; }

  // These give the body of a 200 reply in JSON. Anything else throws a `BadRecord`, or one of the two kinds above.
  JsonText get(std::string_view route, const http::Pairs& query, const std::string& key = "");
  JsonText post(std::string_view route, const std::string& body, const std::string& key = "");

  /// As `get`, but waits out a rate limit, for up to a minute.
  JsonText get_patiently(std::string_view route, const http::Pairs& query);

 private:
  JsonText send(const std::string& url, const std::string& key);

  std::string base_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace hnefatafl::cli
