#include "engine/search/evaluate.h"

#include <cstdlib>

#include "engine/rules/movegen.h"

namespace hnefatafl::engine {
namespace {

constexpr int kAttacker = 100;
constexpr int kDefender = 160;
constexpr int kKingMove = 6;
constexpr int kKingStepFromThrone = 8;
constexpr int kKingBesieger = 25;
constexpr int kCornerGuard = 15;
constexpr int kOpenCorner = 150;

/// Attackers on these squares, two steps from a corner, shut it.
constexpr Bitboard kCornerGates = kCorners.neighbours().neighbours() - kCorners;

}  // namespace

int evaluate(const Position& position) {
  const Square king = position.king.lowest();
  const Bitboard king_moves = destinations(position, king);
  const Bitboard attackers = position.pieces.attackers;
  const int steps_from_throne = std::abs(king.file() - kThrone.file()) + std::abs(king.rank() - kThrone.rank());

  const int for_defenders = kDefender * position.pieces.defenders.count() + kKingMove * king_moves.count() +
                            kKingStepFromThrone * steps_from_throne + kOpenCorner * (king_moves & kCorners).count();
  const int for_attackers = kAttacker * attackers.count() + kCornerGuard * (attackers & kCornerGates).count() +
                            kKingBesieger * (attackers & position.king.neighbours()).count();
  return position.side_to_move == Side::attackers ? for_attackers - for_defenders : for_defenders - for_attackers;
}

}  // namespace hnefatafl::engine
