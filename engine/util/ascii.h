#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hnefatafl::engine {

inline constexpr std::string_view kWhiteSpace = " \t\r\n";

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::string to_lower(std::string_view text);

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The place of `word` among `names`, whatever its case and the white space around it.
std::optional<std::size_t> find_name(std::span<const std::string_view> names, std::string_view word);

/// Drops a leading byte-order mark and the white space at both ends.
std::string_view trim(std::string_view text);

/// Removes and returns the text before the first of `separators`, and removes that separator too.
std::string_view take_until(std::string_view& text, std::string_view separators);

/// Removes and returns the next word, which is empty at the end.
std::string_view take_word(std::string_view& text);

/// Removes the words up to and including `keyword`, and gives those before it with single spaces.
std::string take_words_before(std::string_view& text, std::string_view keyword);

/// The decimal number that is all of `text`, if it is in the range.
template <class Number>
std::optional<Number> parse_number(std::string_view text, Number lowest, Number highest) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error == std::errc{} && end == text.end() && value >= lowest && value <= highest) return value;
  return std::nullopt;
}

/// Such as "1 game" or "2 games".
std::string counted(std::size_t number, std::string_view noun);

/// Quotes someone's input for an error message: cut short, with all but printable ASCII escaped.
std::string quote(std::string_view text);

}  // namespace hnefatafl::engine
