// The network's sparse input features. Each active one picks a row of weights.

#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/rules/rules.h"
#include "engine/rules/threats.h"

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

/// A trait is a computed feature, such as material or mobility, that one hidden layer could hardly work out from the
/// squares. It is one-hot encoded, from 0 to `kTraitValues - 1`.
inline constexpr int kTraits = 13;
inline constexpr int kTraitValues = 17;

/// Flood fill: the squares that the king could walk to if his own soldiers made way.
constexpr Bitboard king_room(const Position& position) {
  Bitboard room = position.king;
  for (Bitboard fresh = room; !fresh.empty(); room |= fresh)
    fresh = fresh.neighbours() - position.pieces.attackers - room;
  return room;
}

constexpr std::array<int, kTraits> traits_of(const Position& position) {
  const Bitboard open = ~position.occupied();
  const Bitboard room = king_room(position);
  const Bitboard in_one = king_reach(position);
  const Bitboard in_two = in_one | in_one.slides(open);
  const Bitboard in_three = in_two | in_two.slides(open);
  const Bitboard attackers_reach = soldier_reach(position, Side::attackers);
  const Bitboard defenders_reach = soldier_reach(position, Side::defenders);
  const int attackers_captures = (attackers_reach & soldier_traps(position, Side::attackers)).count();
  const int defenders_captures = ((defenders_reach | in_one) & soldier_traps(position, Side::defenders)).count();
  const int turn = static_cast<int>(position.side_to_move);
  const auto up_to = [](int most, int value) { return std::min(most, value); };
  return {
      position.pieces.attackers.count(),
      position.pieces.defenders.count(),
      position.quiet_plies / 3,
      room.count() / 4,
      (room & kCorners).count() * 3 + up_to(2, (room & kEdges).count() / 4),
      up_to(7, (position.pieces.attackers - room.neighbours()).count()) * 2 +
          static_cast<int>((room & kCorners).empty()),
      up_to(7, in_one.count()) * 2 + turn,
      in_two.count() / 2,
      (up_to(2, (in_two & kCorners).count()) * 2 + static_cast<int>(!(in_three & kCorners).empty())) * 2 + turn,
      up_to(7, (in_two & kEdges).count() / 2) * 2 + turn,
      king_gaps(position).count() * 3 + up_to(2, (king_gaps(position) & attackers_reach).count()),
      defenders_reach.count() / 3,
      (up_to(2, attackers_captures) * 2 + up_to(1, defenders_captures)) * 2 + turn,
  };
}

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
