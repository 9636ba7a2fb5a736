#include "engine/search/search.h"

#include <algorithm>
#include <array>
#include <random>

#include "engine/rules/rules.h"
#include "engine/search/evaluate.h"

namespace hnefatafl::engine {
namespace {

constexpr int kWin = 1'000'000;
constexpr int kDeepest = 32;
constexpr std::uint64_t kNodesBetweenPolls = 4096;

bool king_escapes_next(const Position& position) {
  return position.side_to_move == Side::defenders &&
         !(destinations(position, position.king.lowest()) & kCorners).empty();
}

void move_to_front(MoveList& moves, Move* move) { std::rotate(moves.begin(), move, move + 1); }

class Search {
 public:
  explicit Search(const SearchLimits& limits) : limits_(limits) {}

  Move run(const Position& position) {
    MoveList moves = generate_moves(position);
    std::ranges::shuffle(moves, std::mt19937_64(limits_.seed));
    for (int depth = 1; depth <= std::min(limits_.depth, kDeepest) && !stopped_; ++depth) {
      move_to_front(moves, best_of(position, moves, depth));
    }
    return moves[0];
  }

 private:
  /// The last depth's choice comes first, so a search cut short still picks one at least as good.
  Move* best_of(const Position& position, MoveList& moves, int depth) {
    Move* best = moves.begin();
    int alpha = -kWin;
    for (Move& move : moves) {
      const int value = -score(play(position, move), depth - 1, 1, -kWin, -alpha);
      if (stopped_) break;
      if (value > alpha) {
        alpha = value;
        best = &move;
      }
    }
    return best;
  }

  int score(const Position& position, int depth, int ply, int alpha, int beta) {
    if (++nodes_ % kNodesBetweenPolls == 0 && limits_.must_stop && limits_.must_stop()) stopped_ = true;
    if (const auto outcome = outcome_of(position)) {
      if (outcome->status == Status::draw) return 0;
      return outcome->status == win_for(position.side_to_move) ? kWin - ply : ply - kWin;
    }
    if (king_escapes_next(position)) return kWin - ply - 1;
    if (depth == 0) return evaluate(position);

    MoveList moves = generate_moves(position);
    Move& refutation = refutations_.at(static_cast<std::size_t>(ply));
    if (Move* known = std::ranges::find(moves, refutation); known != moves.end()) move_to_front(moves, known);
    for (const Move move : moves) {
      alpha = std::max(alpha, -score(play(position, move), depth - 1, ply + 1, -beta, -alpha));
      if (alpha >= beta || stopped_) {
        refutation = move;
        break;
      }
    }
    return alpha;
  }

  const SearchLimits& limits_;
  std::array<Move, kDeepest> refutations_;  ///< The move that last caused a cut-off at each ply.
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace

Move best_move(const Position& position, const SearchLimits& limits) { return Search(limits).run(position); }

}  // namespace hnefatafl::engine
