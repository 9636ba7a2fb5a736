#include "engine/search/analysis.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "engine/rules/legality.h"
#include "engine/util/parallel.h"

namespace hnefatafl::engine {
namespace {

constexpr std::size_t kAnalysisTableBytes = std::size_t{4} << 20;
constexpr int kBlunderThreshold = 15;
constexpr int kMovesOfShortWin = 3;
constexpr int kLargestGoodLoss = 10;
constexpr float kCostlyShare = 0.5;
constexpr Score kHopeless = -1000;

/// Finds the best move of a position once, and compares others with it.
class Judge {
 public:
  Judge(const GameSoFar& game, const GoLimits& go_limits)
      : game_(game), go_limits_(go_limits), best_(search({}, kDeepest)) {}

  Judgement judge(Move move) {
    // Scores compare fairly only at one depth, but a move that passes up a win may still force a slower one.
    const SearchReport played =
        best_.best_move() == move ? best_ : search({move}, best_.score >= kSlowestWin ? kDeepest : best_.depth);
    const SearchReport& best = played.score >= best_.score ? played : best_;
    return {game_.position.side_to_move, move, played.score, best.score, best.line, played.line};
  }

 private:
  SearchReport search(std::vector<Move> only, int depth) {
    SearchLimits limits = limits_for(go_limits_, game_.position.side_to_move);
    limits.depth = std::min(limits.depth, depth);
    limits.only = std::move(only);
    if (!limits.goes_deeper) limits.goes_deeper = std::not_fn(&SearchReport::is_settled);
    return searcher_.search(game_, limits);
  }

  GameSoFar game_;
  GoLimits go_limits_;
  Searcher searcher_{{.table_bytes = kAnalysisTableBytes}};
  SearchReport best_;
};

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

float Judgement::share_lost() const { return 1 - (1 + expected_result(score)) / (1 + expected_result(best_score)); }

bool Judgement::is_costly() const { return is_blunder() || (best_score > kHopeless && share_lost() >= kCostlyShare); }

Judgement judge(const GameSoFar& game, Move move, const GoLimits& go_limits) {
  assert(!check_move(game.position, move));
  return Judge(game, go_limits).judge(move);
}

std::vector<Move> good_moves(const GameSoFar& game, const GoLimits& go_limits) {
  Judge judge(game, go_limits);
  std::vector<Judgement> all;
  for (const Move move : generate_moves(game.position)) all.push_back(judge.judge(move));
  std::ranges::stable_sort(all, std::greater(), &Judgement::score);
  std::vector<Move> good;
  for (Judgement& each : all) {
    each.best_score = all.front().score;
    if (!each.is_blunder() && each.loss() <= kLargestGoodLoss && each.share_lost() <= kCostlyShare / 2)
      good.push_back(each.move);
  }
  return good;
}

std::vector<Judgement> analyse(const Line& game, const GoLimits& go_limits, int threads) {
  std::vector<Judgement> judgements(game.moves().size());
  parallel_for(judgements.size(), threads,
               [&](std::size_t ply) { judgements[ply] = judge(game.at(ply), game.moves()[ply], go_limits); });
  return judgements;
}

}  // namespace hnefatafl::engine
