#pragma once

#include "engine/rules/line.h"
#include "engine/search/go_limits.h"

namespace hnefatafl::engine {

/// How a move compares with the best one. Both scores are for the side that moves.
struct Judgement {
  Side side = Side::attackers;
  Move move;
  Score score = 0;
  Score best_score = 0;
  std::vector<Move> best_line;  ///< Starts with the move itself if none is better.
  std::vector<Move> line{};     ///< The move itself, and the best play after it.

  /// How much of a game's one point the move gives away, in hundredths.
  int loss() const;

  /// Whether it gives much away, lets a short forced win slip, or turns a game with some hope into a forced loss.
  bool is_blunder() const;

  /// How much of the side's expected points the move gives away, from 0 to 1.
  float share_lost() const;

  /// A blunder, or a move that halves what hope there was. A side that stands worse has too little left to blunder.
  bool is_costly() const;
};

/// Turns a score or a count of moves for `side` into one for the attackers, as all reports give them.
constexpr int for_attackers(int value, Side side) { return side == Side::attackers ? value : -value; }

/// Requires a legal move. Each of the two searches gets the whole of `go_limits`.
Judgement judge(const GameSoFar& game, Move move, const GoLimits& go_limits);

/// The moves that are far from costly, the best first. It searches each to the depth that `go_limits`
/// reach.
std::vector<Move> good_moves(const GameSoFar& game, const GoLimits& go_limits);

/// Judges each move of a game by itself, so the number of threads changes no result.
std::vector<Judgement> analyse(const Line& game, const GoLimits& go_limits, int threads);

}  // namespace hnefatafl::engine
