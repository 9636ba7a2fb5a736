#include "events/game/time_control.h"

#include <fmt/core.h>

#include <cassert>

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

using Seconds = std::chrono::duration<double>;

}  // namespace

std::optional<Millis> parse_seconds(std::string_view text, double lowest) {
  const auto seconds = engine::parse_number(engine::trim(text), lowest, Seconds(TimeControl::kLongest).count());
  return seconds ? std::optional(std::chrono::round<Millis>(Seconds(*seconds))) : std::nullopt;
}

std::string TimeControl::fischer_text() const {
  assert(increment.has_value());
  return fmt::format("{}+{}", Seconds(time).count(), Seconds(increment.value()).count());
}

std::string TimeControl::describe() const {
  return increment ? fischer_text() + " s" : fmt::format("{:.3f} s for each move", Seconds(time).count());
}

std::optional<TimeControl> parse_fischer(std::string_view text) {
  const std::size_t plus = text.find('+');
  const auto time = parse_seconds(text.substr(0, plus), 0.001);
  const auto increment = plus == std::string_view::npos ? Millis{0} : parse_seconds(text.substr(plus + 1), 0);
  if (!time || !increment) return std::nullopt;
  return TimeControl{*time, increment};
}

}  // namespace hnefatafl::events
