#pragma once

#include <string>
#include <string_view>

namespace hnefatafl::engine {

inline constexpr std::string_view kWhiteSpace = " \t\r\n";

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::string to_lower(std::string_view text);

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Drops a leading byte-order mark and the white space at both ends.
std::string_view trim(std::string_view text);

/// Quotes someone's input for an error message: cut short, with all but printable ASCII escaped.
std::string quote(std::string_view text);

}  // namespace hnefatafl::engine
