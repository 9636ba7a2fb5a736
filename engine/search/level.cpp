#include "engine/search/level.h"

#include <algorithm>
#include <utility>

#include "engine/util/rng.h"

namespace hnefatafl::engine {
namespace {

struct Level {
  int depth;
  std::uint64_t nodes;
  Score noise;
  std::size_t sees_one_move_in;  ///< A beginner overlooks most moves.
};

// Nodes and not time, so that a level is as strong on a slow or busy machine.
constexpr std::array<Level, kLevels> kLevelTable{{
    {.depth = 1, .nodes = 1'000, .noise = 400, .sees_one_move_in = 6},
    {.depth = 1, .nodes = 1'000, .noise = 150, .sees_one_move_in = 1},
    {.depth = 3, .nodes = 2'000, .noise = 60, .sees_one_move_in = 1},
    {.depth = kDeepest, .nodes = 30'000, .noise = 20, .sees_one_move_in = 1},
    {.depth = kDeepest, .nodes = 1'000'000, .noise = 5, .sees_one_move_in = 1},
}};

constexpr std::size_t kTableBytesPerNode = 8;

const Level& level_numbered(int level) { return kLevelTable.at(static_cast<std::size_t>(level) - 1); }

}  // namespace

SearchLimits at_level(SearchLimits limits, int level, const Position& position, std::uint64_t seed) {
  const Level& strength = level_numbered(level);
  limits.depth = std::min(limits.depth, strength.depth);
  limits.nodes = std::min(limits.nodes, strength.nodes);
  limits.noise = strength.noise;
  limits.seed = mix(seed);
  if (strength.sees_one_move_in > 1 && limits.only.empty()) {
    Rng rng(limits.seed + position.key() + position.move_number);
    for (const Move move : generate_moves(position)) {
      if (rng.one_in(strength.sees_one_move_in)) limits.only.push_back(move);
    }
  }
  return limits;
}

SearchReport house_search(const GameSoFar& game, int level, std::uint64_t seed, SearchLimits limits) {
  if (!limits.goes_deeper) limits.goes_deeper = std::not_fn(&SearchReport::is_settled);
  limits = at_level(std::move(limits), level, game.position, seed);
  return Searcher({.table_bytes = limits.nodes * kTableBytesPerNode}).search(game, limits);
}

}  // namespace hnefatafl::engine
