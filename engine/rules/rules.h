#pragma once

#include <optional>

#include "engine/rules/movegen.h"
#include "engine/rules/outcome.h"

namespace hnefatafl::engine {

inline constexpr int kQuietPlyLimit = 50;

/// The pieces that a legal move takes. The piece that moves is never beyond a victim or beside the king beforehand,
/// so its old square need not be cleared. Flattened, so that each direction's shifts are constants even in a large
/// unit, where the compiler stops inlining.
[[gnu::flatten]] constexpr Captures captures_of(const Position& position, Move move) {
  const Bitboard landed(move.to);
  const Bitboard enemies = position.pieces[opponent_of(position.side_to_move)];
  if ((kNeighbours[move.to] & enemies).empty()) return {};
  const Bitboard hostile = position.pieces[position.side_to_move] | (kRestricted - enemies);
  const bool shuts_king_in = position.king.neighbours() - hostile == landed;
  Captures captures;
  const auto look = [&](Direction direction) {
    const Bitboard victim = landed.step(direction) & enemies;
    const Bitboard soldier_taken = (victim - position.king).step(direction) & hostile;
    const Bitboard king_taken = shuts_king_in ? victim & position.king : Bitboard();
    if (!(soldier_taken | king_taken).empty()) captures.add(direction);
  };
  look(Direction::west);
  look(Direction::south);
  look(Direction::north);
  look(Direction::east);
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
