#include "events/support/unicode.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace hnefatafl::events {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Calls `visit(code_point, its_bytes)` for each character. False if the text is not UTF-8.
template <class Visit>
bool for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code_point = 0;
    const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code_point);
    if (size <= 0) return false;
    visit(code_point, text.substr(0, static_cast<std::size_t>(size)));
    text.remove_prefix(static_cast<std::size_t>(size));
  }
  return true;
}

std::string normalise(std::string_view text, int options) {
  if (text.empty()) return {};
  utf8proc_uint8_t* output = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &output,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(output, &std::free);
  if (size < 0) throw std::invalid_argument(utf8proc_errmsg(size));
  return {output, output + size};
}

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

bool is_space(utf8proc_int32_t code_point) {
  constexpr utf8proc_int32_t kByteOrderMark = 0xFEFF;
  return utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS || (code_point >= '\t' && code_point <= '\r') ||
         code_point == kByteOrderMark;
}

bool is_control(utf8proc_int32_t code_point) {
  const auto category = utf8proc_category(code_point);
  const bool reorders =
      (code_point >= 0x202A && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
  return reorders || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

std::string_view trim_spaces(std::string_view text) {
  std::string_view kept;
  for_each_character(text, [&kept](utf8proc_int32_t code_point, std::string_view bytes) {
    if (!is_space(code_point)) kept = {kept.empty() ? bytes.begin() : kept.begin(), bytes.end()};
  });
  return kept;
}

}  // namespace

std::string_view unicode_version() { return utf8proc_unicode_version(); }

bool is_utf8(std::string_view text) {
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80U; };
  return std::ranges::all_of(text, is_ascii) ||
         for_each_character(text, [](utf8proc_int32_t /*code_point*/, std::string_view /*bytes*/) {});
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  std::size_t size = 0;
  while (size < text.size() && (!starts_character(text[size]) || count-- > 0)) ++size;
  return text.substr(0, size);
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&width](utf8proc_int32_t code_point, std::string_view /*bytes*/) {
    width += static_cast<std::size_t>(utf8proc_charwidth(code_point));
  });
  return width;
}

std::string_view first_columns(std::string_view text, std::size_t columns) {
  std::size_t size = 0;
  for (std::size_t width = 0; size < text.size();) {
    const std::string_view next = first_characters(text.substr(size), 1);
    width += width_of(next);
    if (width > columns) break;
    size += next.size();
  }
  return text.substr(0, size);
}

std::string tidy_name(std::string_view name) { return normalise(trim_spaces(name), 0); }

std::string name_key(std::string_view name) {
  return std::string(trim_spaces(normalise(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)));
}

std::optional<char32_t> find_control_character(std::string_view text) {
  std::optional<char32_t> found;
  for_each_character(text, [&found](utf8proc_int32_t code_point, std::string_view /*bytes*/) {
    if (!found && is_control(code_point)) found = static_cast<char32_t>(code_point);
  });
  return found;
}

std::string printable(std::string_view text) {
  std::string safe;
  const auto take = [&](utf8proc_int32_t code_point, std::string_view bytes) {
    safe += is_control(code_point) ? fmt::format("\\u{:04X}", code_point) : std::string(bytes);
    text.remove_prefix(bytes.size());
  };
  for (; !for_each_character(text, take); text.remove_prefix(1))
    safe += fmt::format("\\x{:02X}", static_cast<unsigned char>(text.front()));
  return safe;
}

std::string storable(std::string_view text, std::size_t most_characters) {
  return std::string(first_characters(is_utf8(text) ? std::string(text) : printable(text), most_characters));
}

}  // namespace hnefatafl::events
