#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace hnefatafl::http {

/// The path and the content of each file under http/web/. engine/util/embed.cmake defines this function.
std::span<const std::pair<std::string_view, std::string_view>> web_files();

}  // namespace hnefatafl::http
