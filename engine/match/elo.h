#pragma once

#include "engine/rules/outcome.h"

namespace hnefatafl::engine {

inline constexpr int kStartingElo = 1200;
inline constexpr int kEloKFactor = 32;

/// What each player gains from a finished game. The two sum to zero.
BySide<int> elo_changes(BySide<int> ratings, Status result);

}  // namespace hnefatafl::engine
