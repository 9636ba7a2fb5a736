#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

#include "engine/rules/move.h"
#include "engine/rules/terrain.h"

namespace hnefatafl::engine {

inline constexpr BySide<int> kMostSoldiers{16, 8};

/// The counters stop here, so that every position has a FEN that can be read back.
inline constexpr std::uint16_t kMostQuietPlies = 0xFFFF;
inline constexpr std::uint32_t kHighestMoveNumber = ~std::uint32_t{0};

/// Everything that a FEN says, and the variant, which it does not. A plain value of one cache line.
struct Position {
  BySide<Bitboard> pieces;  ///< The king is among the defenders.
  Bitboard king;            ///< Empty once he is captured.
  Side side_to_move = Side::attackers;
  Variant variant = kDefaultVariant;
  std::uint16_t quiet_plies = 0;
  std::uint32_t move_number = 1;

  constexpr const Rules& rules() const { return rules_of(variant); }
  constexpr const Terrain& terrain() const { return kTerrains[variant]; }
  constexpr Bitboard occupied() const { return pieces.attackers | pieces.defenders; }

  /// Stands for the pieces, the side to move and the variant, but not the counters. Requires a king.
  constexpr std::uint64_t key() const {
    assert(!king.empty());
    const int kings_place = static_cast<int>(variant) * kSquareCount + king.lowest().index();
    const auto rest = static_cast<std::uint64_t>(kings_place) * 2 + static_cast<std::uint64_t>(side_to_move);
    return pieces.attackers.hash(mix(rest + 1)) ^ pieces.defenders.hash(0);
  }

  /// Carries out a move that was judged elsewhere, so that a stored game replays as it was played.
  [[gnu::always_inline]] constexpr void apply(Move move, Captures captures) {
    shift_piece(Bitboard(move.from), Bitboard(move.to));
    if (side_to_move == Side::defenders && move_number != kHighestMoveNumber) ++move_number;
    side_to_move = opponent_of(side_to_move);
    if (quiet_plies != kMostQuietPlies) ++quiet_plies;
    if (!captures.empty()) {
      const Bitboard victims = captures.squares(move);
      pieces[side_to_move] -= victims;
      king -= victims;
      quiet_plies = 0;
    }
    assert((pieces.attackers & pieces.defenders).empty() && (king - pieces.defenders).empty());
  }

  /// Takes back the last move, which captured nothing. The move number is left as it is.
  constexpr void retract(Move move) {
    side_to_move = opponent_of(side_to_move);
    shift_piece(Bitboard(move.to), Bitboard(move.from));
    --quiet_plies;
  }

  bool operator==(const Position&) const = default;

 private:
  constexpr void shift_piece(Bitboard from, Bitboard to) {
    pieces[side_to_move] = (pieces[side_to_move] - from) | to;
    if (king == from) king = to;
  }
};

static_assert(sizeof(Position) <= 64);

/// The same pieces and side to move, whatever the counters say.
constexpr bool is_same_position(const Position& a, const Position& b) {
  return a.side_to_move == b.side_to_move && a.pieces == b.pieces && a.king == b.king;
}

constexpr Position reflect(Position position, int symmetry) {
  for (Bitboard* squares : {&position.pieces.attackers, &position.pieces.defenders, &position.king}) {
    for (const Square square : std::exchange(*squares, {})) *squares |= Bitboard(reflect(square, symmetry));
  }
  return position;
}

}  // namespace hnefatafl::engine
