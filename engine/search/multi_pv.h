#pragma once

#include <span>

#include "engine/search/search.h"

namespace hnefatafl::engine {

/// MultiPV: the best line of each of up to `count` moves, the best first. At each depth it searches once for each line,
/// without the moves found so far. `on_depth` is given every depth that is finished, and the last of them is returned.
std::vector<SearchReport> search_lines(Searcher& searcher, const GameSoFar& game, const SearchLimits& limits,
                                       std::size_t count,
                                       const std::function<void(std::span<const SearchReport>)>& on_depth);

}  // namespace hnefatafl::engine
