#include "engine/util/ascii.h"

#include <fmt/core.h>

#include <algorithm>

namespace hnefatafl::engine {
namespace {

bool is_white_space(char c) { return std::ranges::count(kWhiteSpace, c) != 0; }

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::optional<std::size_t> find_name(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find_if(
      names, [bare = trim(word)](std::string_view name) { return equal_ignoring_case(name, bare); });
  if (found == names.end()) return std::nullopt;
  return static_cast<std::size_t>(found - names.begin());
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  while (!text.empty() && is_white_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_white_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const auto piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_white_space));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

std::string take_words_before(std::string_view& text, std::string_view keyword) {
  std::string words;
  for (auto word = take_word(text); !word.empty() && !equal_ignoring_case(word, keyword); word = take_word(text))
    words.append(words.empty() ? "" : " ").append(word);
  return words;
}

std::string counted(std::size_t number, std::string_view noun) {
  return std::to_string(number).append(" ").append(noun).append(number == 1 ? "" : "s");
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 48;
  std::string quoted = "'";
  for (const char c : text.substr(0, kLongest)) {
    if (c >= ' ' && c <= '~') {
      quoted += c;
    } else {
      quoted += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
    }
  }
  return quoted + (text.size() > kLongest ? "...'" : "'");
}

}  // namespace hnefatafl::engine
