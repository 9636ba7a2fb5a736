#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "events/event.h"
#include "events/game/timed_position.h"

namespace hnefatafl::events {

/// As much of an active game as a player needs to make the next move.
struct Turn {
  GameId game{};
  engine::BySide<PlayerId> players;
  std::optional<TournamentId> tournament;
  std::optional<ChallengeId> challenge;
  TimedPosition current;
  std::optional<engine::Move> last_move{};

  PlayerId mover() const { return players[current.side_to_move()]; }
};

/// A projection of whose move it is in each active game, indexed by player. It leaves out the games on game runners.
struct Turns {
  /// By the seq of the event that began the turn.
  using Due = std::map<Seq, Turn>;

  std::unordered_map<GameId, Due::iterator> games;
  std::deque<Due> players;

  const Due& of(PlayerId player) const { return players.at(number_of(player) - 1); }
};

void evolve(Turns& turns, const Recorded& recorded);

}  // namespace hnefatafl::events
