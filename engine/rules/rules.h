#pragma once

#include <optional>

#include "engine/rules/movegen.h"
#include "engine/rules/outcome.h"

namespace hnefatafl::engine {

/// The squares against which a piece of `side` can capture.
constexpr Bitboard anvils_of(const Position& position, Side side) {
  const Rules& rules = position.rules();
  const Side victim = opponent_of(side);
  return position.pieces[side] | (rules.kings_squares - position.pieces[victim]) | rules.hostile_to[victim];
}

/// The king, if he has to be shut in where he stands.
constexpr Bitboard strong_king(const Position& position) { return position.king & position.rules().strongholds; }

/// Whether the game is drawn after that many more plies without a capture.
constexpr bool is_past_quiet_limit(const Position& position, int more_plies = 0) {
  const std::optional<int>& limit = position.rules().quiet_ply_limit;
  return limit && position.quiet_plies + more_plies >= *limit;
}

/// The pieces that a legal move takes. The piece that moves is never beyond a victim or beside the king beforehand,
/// so its old square need not be cleared. Flattened, so that each direction's shifts are constants even in a large
/// unit, where the compiler stops inlining.
[[gnu::flatten]] constexpr Captures captures_of(const Position& position, Move move) {
  const Bitboard landed(move.to);
  const Bitboard enemies = position.pieces[opponent_of(position.side_to_move)];
  if ((kNeighbours[move.to] & enemies).empty()) return {};
  const Bitboard hostile = anvils_of(position, position.side_to_move);
  const Bitboard king = strong_king(position);
  const bool shuts_king_in = king.neighbours() - hostile == landed;
  Captures captures;
  const auto look = [&](Direction direction) {
    const Bitboard victim = landed.step(direction) & enemies;
    const Bitboard sandwiched = (victim - king).step(direction) & hostile;
    const Bitboard shut_in = shuts_king_in ? victim & king : Bitboard();
    if (!(sandwiched | shut_in).empty()) captures.add(direction);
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

/// The ending that the position alone shows, if any. `game_so_far.h` has those that depend on the moves too.
constexpr std::optional<Outcome> outcome_of(const Position& position) {
  if (!(position.king & position.rules().exits).empty()) return Outcome{Status::defenders_win, EndReason::king_escaped};
  if (position.king.empty()) return Outcome{Status::attackers_win, EndReason::king_captured};
  if (!can_move(position)) return Outcome{loss_for(position.side_to_move), EndReason::no_legal_moves};
  if (is_past_quiet_limit(position)) return Outcome{Status::draw, EndReason::no_capture_limit};
  return std::nullopt;
}

/// Empty once the position shows that the game is over.
constexpr MoveList legal_moves(const Position& position) {
  return outcome_of(position) ? MoveList{} : generate_moves(position);
}

}  // namespace hnefatafl::engine
