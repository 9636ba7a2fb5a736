#pragma once

#include <rapidjson/document.h>

#include <string_view>

namespace hnefatafl::http {

/// Reads a JSON object in UTF-8, or in UTF-16 as Windows saves it. A blank body is an empty object. Every number comes
/// out as a double. Throws `ApiError`.
rapidjson::Document parse_json_body(std::string_view body);

}  // namespace hnefatafl::http
