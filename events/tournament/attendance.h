#pragma once

#include <unordered_map>
#include <vector>

#include "events/event.h"

namespace hnefatafl::events {

/// Who is still playing: a fold of when each player last moved, in any game that the server times.
struct Attendance {
  struct Turn {
    PlayerId mover{};
    PlayerId opponent{};
    Seq began = 0;
    engine::Side side = engine::Side::attackers;  ///< The mover's.
  };

  std::vector<Seq> last_moves;  ///< By player.
  std::unordered_map<GameId, Turn> turns;

  Seq last_move_of(PlayerId player) const { return last_moves.at(number_of(player) - 1); }
};

void evolve(Attendance& attendance, const Recorded& recorded);

}  // namespace hnefatafl::events
