#pragma once

#include "engine/search/search.h"

namespace hnefatafl::engine {

inline constexpr int kLevels = 5;

/// Skill level: weakens a search to a house level, from 1 to `kLevels`. Each seed plays differently.
SearchLimits at_level(SearchLimits limits, int level, const Position& position, std::uint64_t seed);

/// The house's search in a game that is not over. It depends on nothing else, unless a limit of time cuts it short.
SearchReport house_search(const GameSoFar& game, int level, std::uint64_t seed, SearchLimits limits = {});

inline Move house_move(const GameSoFar& game, int level, std::uint64_t seed, SearchLimits limits = {}) {
  return house_search(game, level, seed, std::move(limits)).best_move();
}

}  // namespace hnefatafl::engine
