#include "engine/uci/option.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/util/ascii.h"

namespace hnefatafl::engine::uci {
namespace {

constexpr std::array<std::string_view, 4> kAttributeNames{"default", "min", "max", "var"};

/// An attribute's value runs up to the next attribute, and may have spaces.
std::string take_attribute_value(std::string_view& line) {
  std::string value;
  for (std::string_view ahead = line;; line = ahead) {
    const std::string_view word = take_word(ahead);
    if (word.empty() || find_name(kAttributeNames, word)) return value;
    value.append(value.empty() ? "" : " ").append(word);
  }
}

std::optional<std::int64_t> parse_spin(std::string_view text, const OfferedOption& range) {
  return parse_number(text.substr(text.starts_with('+') ? 1 : 0), range.lowest, range.highest);
}

std::string what_it_takes(const OfferedOption& option) {
  if (option.type == "button") return "no value";
  if (option.type == "spin") return fmt::format("a whole number from {} to {}", option.lowest, option.highest);
  std::vector<std::string> quoted(option.choices.size());
  std::ranges::transform(option.choices, quoted.begin(), quote);
  return fmt::format("one of {}", fmt::join(quoted, ", "));
}

}  // namespace

std::string OfferedOption::command_for(std::string_view value) const {
  const auto with = [this](const auto& spelt) { return fmt::format("setoption name {} value {}\n", name, spelt); };
  if (type == "button") {
    if (value.empty() || equal_ignoring_case(value, "true")) return fmt::format("setoption name {}\n", name);
  } else if (type == "spin") {
    if (const auto number = parse_spin(value, *this)) return with(*number);
  } else if (!choices.empty()) {
    const auto found =
        std::ranges::find_if(choices, [=](const auto& each) { return equal_ignoring_case(each, value); });
    if (found != choices.end()) return with(*found);
  } else {
    return with(value.empty() ? "<empty>" : value);
  }
  throw BadOption(fmt::format("takes {} for its option {}, not {}", what_it_takes(*this), quote(name), quote(value)));
}

std::optional<OfferedOption> option_offered(std::string_view line) {
  if (!equal_ignoring_case(take_word(line), "option") || !equal_ignoring_case(take_word(line), "name"))
    return std::nullopt;
  OfferedOption option{take_words_before(line, "type"), to_lower(take_word(line))};
  if (option.type == "check") option.choices = {"true", "false"};
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    const std::string value = take_attribute_value(line);
    const auto number = parse_spin(value, OfferedOption{});
    if (equal_ignoring_case(word, "min")) option.lowest = number.value_or(option.lowest);
    if (equal_ignoring_case(word, "max")) option.highest = number.value_or(option.highest);
    if (equal_ignoring_case(word, "var") && option.type == "combo") option.choices.push_back(value);
  }
  return option;
}

}  // namespace hnefatafl::engine::uci
