#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "events/format/json_parser.h"
#include "http/message.h"

namespace hnefatafl::cli {

struct JsonText {
  explicit JsonText(std::string json) : text(std::move(json)), value(events::parse_json(text)) {}

  std::string text;
  rapidjson::Document value;
};

/// Reads a server's open routes over one connection.
class ApiClient {
 public:
  /// The URL may end with the API's prefix.
  explicit ApiClient(std::string_view url);

  /// The body of a 200 reply in JSON. Anything else throws a `BadRecord`, with the server's own words if it has any.
  JsonText get(std::string_view route, const http::Pairs& query);

 private:
  std::string base_;
  std::unique_ptr<void, void (*)(void*)> curl_;
};

}  // namespace hnefatafl::cli
