#pragma once

#include <cstddef>

#include "events/game/events.h"

namespace hnefatafl::events {

/// How far a game has come. A move and its note are shown with their ply, side and player, which follow from this and
/// are not stored.
struct MoveOrder {
  engine::BySide<PlayerId> players;
  engine::Side first = engine::Side::attackers;
  std::size_t plies = 0;

  static MoveOrder of(const GameStarted& setup, std::size_t plies) {
    return {{setup.seats.attackers.player, setup.seats.defenders.player}, setup.side_at(0), plies};
  }

  engine::Side side_at(std::size_t ply) const { return ply % 2 == 0 ? first : opponent_of(first); }
};

}  // namespace hnefatafl::events
