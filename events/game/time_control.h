#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// Without an increment, each move may take `time`. With one, even of 0, it is a Fischer clock: each side has `time`
/// for the whole game, and gains the increment after each of its moves.
struct TimeControl {
  static constexpr Millis kLongest = std::chrono::hours(24);

  Millis time{};  ///< 0 in a record that has no clock.
  std::optional<Millis> increment{};

  bool is_within_limits() const { return time > Millis{0} && std::max(time, increment.value_or(time)) <= kLongest; }

  /// Such as "60+0.5". Requires an increment.
  std::string fischer_text() const;

  /// Such as "60+0.5 s" or "10.000 s for each move".
  std::string describe() const;

  bool operator==(const TimeControl&) const = default;
};

inline constexpr std::string_view kFischerForm =
    "seconds as TIME+INCREMENT, such as 60+1, with a TIME from 0.001 to 86400";

/// A number of seconds from `lowest` to a day.
std::optional<Millis> parse_seconds(std::string_view text, double lowest);

/// Reads `kFischerForm`. The increment may be left out.
std::optional<TimeControl> parse_fischer(std::string_view text);

}  // namespace hnefatafl::events
