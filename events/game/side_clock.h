// The clocks of the `tournament` command, which can do more than a server's.

#pragma once

#include "engine/rules/side.h"
#include "events/game/time_control.h"
#include "events/support/boxed.h"

namespace hnefatafl::events {

struct SideClock {
  TimeControl control{};
  std::uint32_t period_moves =
      0;            ///< After every so many of its moves, the side gains its whole time again. 0 is never.
  Millis margin{};  ///< How far a move may overstep the time left.

  /// Counting the next, once the side has made `moves_made`.
  std::optional<std::uint32_t> moves_to_go(std::uint32_t moves_made) const {
    return period_moves > 0 ? std::optional(period_moves - moves_made % period_moves) : std::nullopt;
  }

  /// What the side has for its next move, if it had `left` for this one.
  Millis after_move(Millis left, Millis elapsed, std::uint32_t moves_made) const {
    if (!control.increment) return control.time;
    const Millis gained = *control.increment + (moves_to_go(moves_made) == 1U ? control.time : Millis{0});
    return std::min(std::max(left - elapsed, Millis{0}) + gained, kLongestSpan);
  }

  /// Such as "40/60+0.5". Requires an increment.
  std::string text() const;

  /// Such as "40/60+0.5 s, with a margin of 50 ms".
  std::string describe() const;

  /// `keys` name the time, the increment, the period and the margin.
  static constexpr void each_field(auto& self, auto& field, const std::array<std::string_view, 4>& keys) {
    field(keys[0], self.control.time);
    field(keys[1], self.control.increment);
    field(keys[2], self.period_moves);
    field(keys[3], self.margin);
  }

  bool operator==(const SideClock&) const = default;
};

/// Empty if one plain `TimeControl` says it all.
using SideClocks = Boxed<engine::BySide<SideClock>>;

inline SideClocks unless_plain(const engine::BySide<SideClock>& clocks) {
  const SideClock plain{clocks.attackers.control};
  return clocks.attackers == plain && clocks.defenders == plain ? SideClocks() : SideClocks(clocks);
}

inline constexpr std::string_view kSideClockForm =
    "[MOVES/][MINUTES:]SECONDS[+INCREMENT], such as 10+0.1, 1:00+0.5 or 40/60, with a time from 0.001 s to a day";

/// Reads `kSideClockForm`.
std::optional<SideClock> parse_side_clock(std::string_view text);

}  // namespace hnefatafl::events
