#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace hnefatafl::cli {

/// Visits each line that is neither blank nor a comment, with its number. What `visit` throws gains the file and the
/// line.
void read_epd_lines(const std::string& path, const std::function<void(std::string_view, std::size_t)>& visit);

}  // namespace hnefatafl::cli
