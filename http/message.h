#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hnefatafl::http {

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// The names in a request that its route does not know.
using IgnoredNames = std::vector<std::string>;

struct Request {
  std::string method;
  std::string target;  ///< As sent.
  Pairs query;         ///< Decoded by the router.
  Pairs headers;       ///< With names in lower case.
  std::string body;
  bool keep_alive = false;

  std::size_t size() const {
    std::size_t bytes = target.size() + body.size();
    for (const auto& [name, value] : headers) bytes += sizeof(Pairs::value_type) + name.size() + value.size();
    return bytes;
  }

  std::optional<std::string_view> header(std::string_view lower_case_name) const {
    for (const auto& [name, value] : headers) {
      if (name == lower_case_name) return value;
    }
    return std::nullopt;
  }
};

inline constexpr std::string_view kJsonType = "application/json";
inline constexpr std::string_view kTextType = "text/plain";
inline constexpr std::string_view kCsvType = "text/csv";

struct Response {
  int status = 200;
  std::string body{};
  Pairs headers{};
  std::string_view content_type = kJsonType;
};

}  // namespace hnefatafl::http
