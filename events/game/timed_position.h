#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/rules/position.h"
#include "events/game/time_control.h"

namespace hnefatafl::events {

/// A position and its chess clock: the one place where a move and its time are applied together.
struct TimedPosition {
  engine::Position position;
  TimeControl clock;
  engine::BySide<Millis> time_left{clock.time, clock.time};  ///< What each side had, or will have, as its turn begins.
  std::uint32_t ply = 0;                                     ///< How many moves have been played.

  engine::Side side_to_move() const { return position.side_to_move; }
  Millis time_for_move() const { return time_left[side_to_move()]; }

  /// Whether the side to move has lost on time, once it has thought for so long.
  bool has_flag_fallen(Millis thinking) const { return thinking >= time_for_move(); }

  /// What the clock shows once the side to move has thought for so long.
  engine::BySide<Millis> time_left_after(Millis thinking) const {
    engine::BySide<Millis> shown = time_left;
    shown[side_to_move()] = std::max(time_for_move() - thinking, Millis{0});
    return shown;
  }

  /// Carries out a move that was judged elsewhere.
  void apply(engine::Move move, engine::Captures captures, Millis elapsed) {
    time_left[side_to_move()] = clock.after_move(time_for_move(), elapsed);
    position.apply(move, captures);
    ++ply;
  }

  bool operator==(const TimedPosition&) const = default;
};

}  // namespace hnefatafl::events
