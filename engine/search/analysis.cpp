#include "engine/search/analysis.h"

#include <cassert>
#include <cmath>

#include "engine/rules/legality.h"
#include "engine/util/parallel.h"

namespace hnefatafl::engine {
namespace {

constexpr std::size_t kAnalysisTableBytes = std::size_t{4} << 20;
constexpr int kBlunderThreshold = 15;
constexpr int kMovesOfShortWin = 3;
constexpr Score kHopeless = -1000;

}  // namespace

int Judgement::loss() const {
  return static_cast<int>(std::lround((expected_result(best_score) - expected_result(score)) * 50));
}

bool Judgement::is_blunder() const {
  const int win_in = moves_to_win(best_score).value_or(0);
  const bool misses_short_win = win_in > 0 && win_in <= kMovesOfShortWin && score < kSlowestWin;
  const bool allows_forced_loss = score <= -kSlowestWin && best_score > kHopeless;
  return loss() >= kBlunderThreshold || misses_short_win || allows_forced_loss;
}

Judgement judge(const GameSoFar& game, Move move, const GoLimits& go_limits) {
  assert(!outcome_of(game) && !check_move(game.position, move));
  const Side side = game.position.side_to_move;
  Searcher searcher({.table_bytes = kAnalysisTableBytes});
  const auto search = [&](std::vector<Move> only, int depth) {
    SearchLimits limits = limits_for(go_limits, side);
    limits.depth = std::min(limits.depth, depth);
    limits.only = std::move(only);
    if (!limits.goes_deeper) limits.goes_deeper = std::not_fn(&SearchReport::is_settled);
    return searcher.search(game, limits);
  };
  SearchReport best = search({}, kDeepest);
  // Scores compare fairly only at one depth, but a move that passes up a win may still force a slower one.
  const SearchReport played =
      best.best_move() == move ? best : search({move}, best.score >= kSlowestWin ? kDeepest : best.depth);
  if (played.score >= best.score) best = played;
  return {side, move, played.score, best.score, best.line};
}

std::vector<Judgement> analyse(const Line& game, const GoLimits& go_limits, int threads) {
  std::vector<Judgement> judgements(game.moves().size());
  parallel_for(judgements.size(), threads,
               [&](std::size_t ply) { judgements[ply] = judge(game.at(ply), game.moves()[ply], go_limits); });
  return judgements;
}

}  // namespace hnefatafl::engine
