#pragma once

#include <rapidjson/document.h>

#include <stdexcept>
#include <string_view>

namespace hnefatafl::events {

inline constexpr int kDeepestJson = 32;

/// Its message goes on from the name of the text, as in "is not valid JSON near byte 7: ...".
class JsonError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Reads JSON in UTF-8, or in UTF-16 as Windows saves it. Blank text is an empty object. Every number comes out as a
/// double. Throws `JsonError`.
rapidjson::Document parse_json(std::string_view text);

inline std::string_view view_of(const rapidjson::Value& string) {
  return {string.GetString(), string.GetStringLength()};
}

}  // namespace hnefatafl::events
