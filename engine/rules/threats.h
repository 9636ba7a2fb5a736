// What a side could do with its next move, worked out for all its pieces at once. All of this requires a king.

#pragma once

#include <cassert>

#include "engine/rules/rules.h"

namespace hnefatafl::engine {

/// Where a side's soldiers, which are all but the king, can go.
constexpr Bitboard soldier_reach(const Position& position, Side side) {
  const Bitboard soldiers = position.pieces[side] - position.king;
  const auto going = [&](Direction way) {
    return soldiers.slides(way, position.terrain().soldier_entries[way] - position.occupied());
  };
  return going(Direction::west) | going(Direction::south) | going(Direction::north) | going(Direction::east);
}

constexpr Bitboard king_reach(const Position& position) {
  assert(!position.king.empty());
  return lines_from(position.king.lowest(), position.occupied() | position.terrain().king_walls);
}

/// The king's neighbours that are not yet hostile to him.
constexpr Bitboard king_gaps(const Position& position) {
  assert(!position.king.empty());
  return position.king.neighbours() - anvils_of(position, Side::attackers);
}

/// The empty squares on which a piece of `side` would have one of `victims` between itself and an anvil.
constexpr Bitboard sandwich_squares(const Position& position, Side side, Bitboard victims) {
  const Bitboard anvils = anvils_of(position, side);
  const auto beyond = [&](Direction way) { return (anvils.step(way) & victims).step(way); };
  return (beyond(Direction::west) | beyond(Direction::south) | beyond(Direction::north) | beyond(Direction::east)) -
         position.occupied();
}

/// The squares on which an attacker would take the king by landing there.
constexpr Bitboard king_traps(const Position& position) {
  if (strong_king(position).empty()) return sandwich_squares(position, Side::attackers, position.king);
  const Bitboard gaps = king_gaps(position);
  // With no gap he is shut in, and an attacker has to leave before one can land.
  return gaps.empty() || gaps != Bitboard(gaps.lowest()) ? Bitboard() : gaps - position.pieces.defenders;
}

/// The squares on which a piece of `side` would take a soldier by landing there.
constexpr Bitboard soldier_traps(const Position& position, Side side) {
  return sandwich_squares(position, side, position.pieces[opponent_of(side)] - position.king);
}

/// The squares on which the side to move would capture anything.
constexpr Bitboard capture_squares(const Position& position) {
  const Bitboard traps = soldier_traps(position, position.side_to_move);
  return position.side_to_move == Side::attackers ? traps | king_traps(position) : traps;
}

/// The squares that the king could slide over, wherever he stood.
constexpr Bitboard open_to_king(const Position& position) {
  return ~(position.occupied() - position.king) - position.terrain().king_walls;
}

/// The squares from which the king would have an open line to an exit.
constexpr Bitboard escape_lines(const Position& position) {
  const Bitboard open = open_to_king(position);
  return (position.rules().exits & open).slides(open);
}

/// Whether `side`, given the move, could escape with the king or take him.
constexpr bool threatens_to_win(const Position& position, Side side) {
  assert(!position.king.empty());
  if (side == Side::defenders) {
    return !(position.king & position.terrain().approaches).empty() &&
           !(king_reach(position) & position.rules().exits).empty();
  }
  const Bitboard trap = king_traps(position);
  return !trap.empty() && !(soldier_reach(position, side) & trap).empty();
}

}  // namespace hnefatafl::engine
