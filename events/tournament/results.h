// What a finished game adds to its tournament's counts, and what voiding it takes away.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// What a game adds to its pair, for the entrant of that side.
PairScore pair_score_of(engine::Outcome outcome, engine::Side side);

/// Requires an outcome that counts.
void count_in(Tournament& tournament, Schedule& schedule, const Tournaments::ActiveGame& game, const GameEnded& ended);

/// The schedule is null once the tournament is over.
void count_out(Tournament& tournament, Schedule* schedule, const GameVoided& voided);

}  // namespace hnefatafl::events
