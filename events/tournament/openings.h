#pragma once

#include "events/tournament/events.h"

namespace hnefatafl::events {

/// The start of one pair of games. It depends on nothing else, so not on the order in which games are played.
engine::Position opening_of(const TournamentRules& rules, std::uint32_t meeting, std::uint32_t pair);

}  // namespace hnefatafl::events
