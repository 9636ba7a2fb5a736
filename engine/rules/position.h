#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

#include "engine/rules/move.h"
#include "engine/rules/side.h"

namespace hnefatafl::engine {

inline constexpr BySide<int> kMostSoldiers{16, 8};

/// The move number stops here, so that every position has a FEN that can be read back.
inline constexpr std::uint32_t kHighestMoveNumber = ~std::uint32_t{0};

/// Everything that a FEN says. A plain value of one cache line.
struct Position {
  BySide<Bitboard> pieces;  ///< The king is among the defenders.
  Bitboard king;            ///< Empty once he is captured.
  Side side_to_move = Side::attackers;
  std::uint8_t quiet_plies = 0;
  std::uint32_t move_number = 1;

  constexpr Bitboard occupied() const { return pieces.attackers | pieces.defenders; }

  /// Stands for the pieces and the side to move, but not the counters. Requires a king.
  constexpr std::uint64_t key() const {
    assert(!king.empty());
    const auto rest = static_cast<std::uint64_t>(king.lowest().index()) * 2 + static_cast<std::uint64_t>(side_to_move);
    return pieces.attackers.hash(mix(rest + 1)) ^ pieces.defenders.hash(0);
  }

  /// Carries out a move that was judged elsewhere, so that a stored game replays as it was played.
  [[gnu::always_inline]] constexpr void apply(Move move, Captures captures) {
    const Bitboard from(move.from);
    const Bitboard to(move.to);
    pieces[side_to_move] = (pieces[side_to_move] - from) | to;
    if (king == from) king = to;
    if (side_to_move == Side::defenders && move_number != kHighestMoveNumber) ++move_number;
    side_to_move = opponent_of(side_to_move);
    ++quiet_plies;
    if (!captures.empty()) {
      const Bitboard victims = captures.squares(move);
      pieces[side_to_move] -= victims;
      king -= victims;
      quiet_plies = 0;
    }
    assert((pieces.attackers & pieces.defenders).empty() && (king - pieces.defenders).empty());
  }

  bool operator==(const Position&) const = default;
};

static_assert(sizeof(Position) <= 64);

constexpr Position reflect(Position position, int symmetry) {
  for (Bitboard* squares : {&position.pieces.attackers, &position.pieces.defenders, &position.king}) {
    for (const Square square : std::exchange(*squares, {})) *squares |= Bitboard(reflect(square, symmetry));
  }
  return position;
}

}  // namespace hnefatafl::engine
