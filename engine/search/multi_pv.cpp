#include "engine/search/multi_pv.h"

#include <algorithm>

namespace hnefatafl::engine {

std::vector<SearchReport> search_lines(Searcher& searcher, const GameSoFar& game, const SearchLimits& limits,
                                       std::size_t count,
                                       const std::function<void(std::span<const SearchReport>)>& on_depth) {
  const MoveList legal = generate_moves(game.position);
  std::uint64_t nodes = 0;
  const auto is_spent = [&] { return nodes >= limits.nodes || (limits.must_stop && limits.must_stop()); };
  std::vector<SearchReport> finished;
  for (int depth = 1; depth <= limits.depth; ++depth) {
    SearchLimits one = limits;
    one.depth = depth;
    one.goes_deeper = nullptr;
    if (one.only.empty()) one.only.assign(legal.begin(), legal.end());
    std::vector<SearchReport> lines;
    while (lines.size() < count && !one.only.empty()) {
      one.nodes = limits.nodes - std::min(nodes, limits.nodes - 1);
      nodes += lines.emplace_back(searcher.search(game, one)).nodes;
      if (depth > 1 && is_spent()) return finished;
      std::erase(one.only, lines.back().best_move());
    }
    std::ranges::stable_sort(lines, std::greater(), &SearchReport::score);
    for (SearchReport& line : lines) line.nodes = nodes;
    on_depth(finished = std::move(lines));
    if (limits.goes_deeper && !limits.goes_deeper(finished.front())) break;
  }
  return finished;
}

}  // namespace hnefatafl::engine
