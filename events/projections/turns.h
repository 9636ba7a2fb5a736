#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "events/event.h"

namespace hnefatafl::events {

/// The least of an active game that its next move needs.
struct Turn {
  GameId game{};
  engine::BySide<PlayerId> players;
  std::optional<Fixture> fixture;
  std::uint32_t ply = 0;
  std::optional<engine::Move> last_move;
  engine::Position position;
  TimeControl clock;
  engine::BySide<Millis> clocks;  ///< What each side had, or will have, as its turn begins.

  PlayerId mover() const { return players[position.side_to_move]; }
};

/// Whose move it is in each active game, for a player who has many.
struct Turns {
  /// By the seq of the event that began the turn.
  using Due = std::map<Seq, Turn>;

  std::unordered_map<GameId, Due::iterator> games;
  std::deque<Due> players;

  const Due& of(PlayerId player) const { return players.at(number_of(player) - 1); }
};

void evolve(Turns& turns, const Recorded& recorded);

}  // namespace hnefatafl::events
