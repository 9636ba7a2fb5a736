// What a finished game adds to its tournament's counts.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

struct CountedGame {
  std::uint32_t meeting = 0;
  engine::BySide<std::uint32_t> places;
  engine::Outcome outcome;
  engine::BySide<Conduct> conduct;

  engine::Side side_of_first(const Tournament& tournament) const {
    return places.attackers == tournament.meetings[meeting].first ? engine::Side::attackers : engine::Side::defenders;
  }
};

/// The pairs are left to the caller.
void count_in(Tournament& tournament, const CountedGame& game);

}  // namespace hnefatafl::events
