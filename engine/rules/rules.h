#pragma once

#include <optional>

#include "engine/rules/movegen.h"
#include "engine/rules/outcome.h"

namespace hnefatafl::engine {

inline constexpr int kQuietPlyLimit = 50;

/// The pieces that a legal move takes.
constexpr Captures captures_of(const Position& position, Move move) {
  const Side us = position.side_to_move;
  const Bitboard landed(move.to);
  const Bitboard enemies = position.pieces[opponent_of(us)];
  Captures captures;
  if ((landed.neighbours() & enemies).empty()) return captures;

  const Bitboard friends = (position.pieces[us] - Bitboard(move.from)) | landed;
  const Bitboard hostile = friends | (kRestricted - enemies);
  for (const Direction direction : kDirections) {
    if (!move.to.has_neighbour(direction)) continue;
    const Square victim = move.to.neighbour(direction);
    if (!enemies.contains(victim)) continue;
    const bool taken = position.king.contains(victim)
                           ? (position.king.neighbours() - hostile).empty()
                           : victim.has_neighbour(direction) && hostile.contains(victim.neighbour(direction));
    if (taken) captures.add(direction);
  }
  return captures;
}

/// The position after a legal move.
constexpr Position play(Position position, Move move) {
  position.apply(move, captures_of(position, move));
  return position;
}

/// How the game has ended on the board, if it has.
constexpr std::optional<Outcome> outcome_of(const Position& position) {
  if (!(position.king & kCorners).empty()) return Outcome{Status::defenders_win, EndReason::king_escaped};
  if (position.king.empty()) return Outcome{Status::attackers_win, EndReason::king_captured};
  if (!can_move(position)) return Outcome{loss_for(position.side_to_move), EndReason::no_legal_moves};
  if (position.quiet_plies >= kQuietPlyLimit) return Outcome{Status::draw, EndReason::no_capture_limit};
  return std::nullopt;
}

/// Empty once the game is over.
constexpr MoveList legal_moves(const Position& position) {
  return outcome_of(position) ? MoveList{} : generate_moves(position);
}

}  // namespace hnefatafl::engine
