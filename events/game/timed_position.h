#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/rules/position.h"
#include "events/game/side_clock.h"

namespace hnefatafl::events {

/// A position and its chess clock: the one place where a move and its time are applied together.
struct TimedPosition {
  engine::Position position;
  TimeControl clock;
  SideClocks side_clocks{};  ///< If there, they stand in for `clock`.

  /// What each side had, or will have, as its turn begins.
  engine::BySide<Millis> time_left{clock_of(engine::Side::attackers).control.time,
                                   clock_of(engine::Side::defenders).control.time};
  std::uint32_t ply = 0;  ///< How many moves have been played.

  engine::Side side_to_move() const { return position.side_to_move; }
  SideClock clock_of(engine::Side side) const { return side_clocks ? (*side_clocks)[side] : SideClock{clock}; }
  Millis time_for_move() const { return time_left[side_to_move()]; }
  Millis time_to_flag() const { return time_for_move() + clock_of(side_to_move()).margin; }
  std::optional<std::uint32_t> moves_to_go() const { return clock_of(side_to_move()).moves_to_go(ply / 2); }

  /// Whether the side to move has lost on time, once it has thought for so long.
  bool has_flag_fallen(Millis thinking) const { return thinking >= time_to_flag(); }

  /// What the clock shows once the side to move has thought for so long.
  engine::BySide<Millis> time_left_after(Millis thinking) const {
    engine::BySide<Millis> shown = time_left;
    shown[side_to_move()] = std::max(time_for_move() - thinking, Millis{0});
    return shown;
  }

  /// Carries out a move that was judged elsewhere.
  void apply(engine::Move move, engine::Captures captures, Millis elapsed) {
    time_left[side_to_move()] = clock_of(side_to_move()).after_move(time_for_move(), elapsed, ply / 2);
    position.apply(move, captures);
    ++ply;
  }

  bool operator==(const TimedPosition&) const = default;
};

}  // namespace hnefatafl::events
