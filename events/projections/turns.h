#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "events/event.h"
#include "events/game/timed_position.h"

namespace hnefatafl::events {

/// The least of an active game that its next move needs.
struct Turn {
  GameId game{};
  engine::BySide<PlayerId> players;
  std::optional<TournamentId> tournament;
  TimedPosition current;
  std::optional<engine::Move> last_move{};

  PlayerId mover() const { return players[current.side_to_move()]; }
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
