// What a side could do with its next move, worked out for all its pieces at once. All of this requires a king.

#pragma once

#include <cassert>

#include "engine/rules/movegen.h"

namespace hnefatafl::engine {

/// Where a side's soldiers, which are all but the king, can go.
constexpr Bitboard soldier_reach(const Position& position, Side side) {
  return (position.pieces[side] - position.king).slides(~(position.occupied() | kRestricted));
}

constexpr Bitboard king_reach(const Position& position) {
  assert(!position.king.empty());
  return lines_from(position.king.lowest(), position.occupied());
}

/// The king's neighbours that are not yet hostile to him.
constexpr Bitboard king_gaps(const Position& position) {
  assert(!position.king.empty());
  return position.king.neighbours() - position.pieces.attackers - kRestricted;
}

/// The squares on which an attacker would take the king by landing there.
constexpr Bitboard king_traps(const Position& position) {
  const Bitboard gaps = king_gaps(position);
  // With no gap he is shut in, and an attacker has to leave before one can land.
  return gaps.empty() || gaps != Bitboard(gaps.lowest()) ? Bitboard() : gaps - position.pieces.defenders;
}

/// The empty squares on which a piece of `side` would take a soldier by landing there.
constexpr Bitboard soldier_traps(const Position& position, Side side) {
  const Bitboard enemies = position.pieces[opponent_of(side)];
  const Bitboard hostile = position.pieces[side] | (kRestricted - enemies);
  const auto beyond = [&](Direction way) { return (hostile.step(way) & (enemies - position.king)).step(way); };
  return (beyond(Direction::west) | beyond(Direction::south) | beyond(Direction::north) | beyond(Direction::east)) -
         position.occupied();
}

/// The squares on which the side to move would capture anything.
constexpr Bitboard capture_squares(const Position& position) {
  const Bitboard traps = soldier_traps(position, position.side_to_move);
  return position.side_to_move == Side::attackers ? traps | king_traps(position) : traps;
}

/// The squares from which the king would have an open line to a corner.
constexpr Bitboard escape_lines(const Position& position) {
  assert(!position.king.empty());
  const Bitboard stops = position.occupied() - position.king;
  return lines_from(Square(0, 0), stops) | lines_from(Square(8, 0), stops) | lines_from(Square(0, 8), stops) |
         lines_from(Square(8, 8), stops);
}

/// Whether `side`, given the move, could escape with the king or take him.
constexpr bool threatens_to_win(const Position& position, Side side) {
  assert(!position.king.empty());
  if (side == Side::defenders) return !(position.king & kEdges).empty() && !(king_reach(position) & kCorners).empty();
  const Bitboard trap = king_traps(position);
  return !trap.empty() && !(soldier_reach(position, side) & trap).empty();
}

}  // namespace hnefatafl::engine
