// The network's sparse input features. Each active one picks a row of weights.

#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/eval/traits.h"

namespace hnefatafl::engine {

/// King buckets: the board is turned or mirrored until the king is in the triangle a1, e1, e5, so that the network
/// learns each pattern once. Each square of the triangle is a bucket.
inline constexpr int kKingBuckets = 15;

struct KingView {
  std::uint8_t bucket = 0;
  BySquare<Square> oriented;
};

inline constexpr BySquare<KingView> kKingViews = [] {
  BySquare<KingView> views;
  for (const Square king : ~Bitboard()) {
    int symmetry = 0;
    const auto is_in_triangle = [](Square at) { return at.rank() <= at.file() && at.file() <= kThrone.file(); };
    while (!is_in_triangle(reflect(king, symmetry))) ++symmetry;
    const Square at = reflect(king, symmetry);
    views[king].bucket = static_cast<std::uint8_t>(at.file() * (at.file() + 1) / 2 + at.rank());
    for (const Square square : ~Bitboard()) views[king].oriented[square] = reflect(square, symmetry);
  }
  return views;
}();

/// Calls `soldier(side, square)` for each soldier on the oriented board, and `global(row)` for the king bucket and
/// each trait.
template <class Soldier, class Global>
constexpr void for_each_feature(const Position& position, const Soldier& soldier, const Global& global) {
  const KingView& view = kKingViews[position.king.lowest()];
  for (const Side side : kSides)
    (position.pieces[side] - position.king).for_each([&](Square square) { soldier(side, view.oriented[square]); });
  global(view.bucket);
  int first_row = kKingBuckets;
  const auto traits = traits_of(position);
#pragma GCC unroll 16  // As a loop, GCC merges it with the caller's and makes both scalar.
  for (const int value : traits) {
    global(first_row + std::min(value, kTraitValues - 1));
    first_row += kTraitValues;
  }
}

// The rows as they are trained and stored: the global ones, then the soldiers'. Feature factorisation: a soldier is one
// row for his square plus one for his offset from the king, so that the buckets share what they learn.
inline constexpr int kGlobalRows = kKingBuckets + kTraits * kTraitValues;
inline constexpr int kOffsets = kBoardSize + kThrone.file();
inline constexpr int kStoredRows = kGlobalRows + 2 * (kSquareCount + kOffsets * kOffsets);

constexpr std::array<int, 2> stored_rows(Square oriented_king, Side side, Square soldier) {
  const int first = kGlobalRows + static_cast<int>(side) * (kSquareCount + kOffsets * kOffsets);
  const int across = soldier.file() - oriented_king.file() + kThrone.file();
  const int up = soldier.rank() - oriented_king.rank() + kThrone.rank();
  return {first + soldier.index(), first + kSquareCount + up * kOffsets + across};
}

}  // namespace hnefatafl::engine
