#pragma once

#include <cstdint>
#include <functional>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

struct SearchLimits {
  int depth = 1;
  std::uint64_t seed = 0;             ///< Chooses among equally good moves.
  std::function<bool()> must_stop{};  ///< Polled now and then; the search then gives the best move so far.
};

/// Alpha-beta with iterative deepening. Requires a game that is not over.
Move best_move(const Position& position, const SearchLimits& limits);

}  // namespace hnefatafl::engine
