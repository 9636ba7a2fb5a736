#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hnefatafl::events {

bool is_utf8(std::string_view text);

/// Of the tables that `name_key` goes by, such as "15.0.0".
std::string_view unicode_version();

/// Spells out each control character, as in `\u001B`, and each byte that is not UTF-8, so that the text is safe on a
/// terminal.
std::string printable(std::string_view text);

/// Any bytes as text that a log can hold: cut short, and spelt out if they are not UTF-8.
std::string storable(std::string_view text, std::size_t most_characters);

// The rest require valid UTF-8.

std::size_t count_characters(std::string_view text);

std::string_view first_characters(std::string_view text, std::size_t count);

/// How many columns of a terminal the text takes, and the start of it that fits in so many.
std::size_t width_of(std::string_view text);
std::string_view first_columns(std::string_view text, std::size_t columns);

/// Trims Unicode white space and composes accents (NFC), so that a name is stored one way however it was typed.
std::string tidy_name(std::string_view name);

/// Equal for names that differ only in case, width or invisible characters (NFKC case folding).
std::string name_key(std::string_view name);

/// The first character that could move a terminal's cursor or reorder the text around it.
std::optional<char32_t> find_control_character(std::string_view text);

}  // namespace hnefatafl::events
