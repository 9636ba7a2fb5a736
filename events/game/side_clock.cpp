#include "events/game/side_clock.h"

#include <fmt/core.h>

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

constexpr std::uint32_t kLongestPeriod = 100'000;

/// Removes and returns what precedes the separator, if the text has one.
std::optional<std::string_view> take_prefix(std::string_view& text, char separator) {
  if (text.find(separator) == std::string_view::npos) return std::nullopt;
  return engine::trim(engine::take_until(text, {&separator, 1}));
}

/// A number of seconds, which may end with an s.
std::optional<Millis> parse_span(std::string_view text) {
  text = engine::trim(text);
  return parse_seconds(text.substr(0, text.size() - (text.ends_with('s') ? 1 : 0)), 0);
}

}  // namespace

std::string SideClock::text() const {
  return (period_moves > 0 ? fmt::format("{}/", period_moves) : "") + control.fischer_text();
}

std::string SideClock::describe() const {
  return (control.increment ? text() + " s" : control.describe()) +
         (margin > Millis{0} ? fmt::format(", with a margin of {} ms", margin.count()) : "");
}

std::optional<SideClock> parse_side_clock(std::string_view text) {
  const std::string lower = engine::to_lower(text);
  text = lower;
  const std::string_view moves = take_prefix(text, '/').value_or("inf");
  const auto period = moves == "inf" || moves == "infinite" ? 0 : engine::parse_number(moves, 1U, kLongestPeriod);
  const auto minutes = parse_seconds(take_prefix(text, ':').value_or("0"), 0);
  const auto before_plus = take_prefix(text, '+');
  const auto seconds = parse_span(before_plus.value_or(text));
  const auto increment = parse_span(before_plus ? text : "0");
  if (!period || !minutes || !seconds || !increment) return std::nullopt;
  Millis time = 60 * *minutes + *seconds;
  // With nothing but an increment, as in 0+1, that is the time for the first move too.
  if (time == Millis{0} && *period == 0) time = *increment;
  if (time == Millis{0} || time > TimeControl::kLongest) return std::nullopt;
  return SideClock{{time, increment}, *period};
}

}  // namespace hnefatafl::events
