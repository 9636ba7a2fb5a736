#pragma once

#include <span>

#include "engine/rules/rules.h"

namespace hnefatafl::engine {

/// A position, and all the moves of its game that led to it. It does not own them.
struct GameSoFar {
  // NOLINTNEXTLINE(google-explicit-constructor): a position alone is a game that starts there.
  constexpr GameSoFar(const Position& now, std::span<const Move> so_far = {}) : position(now), moves(so_far) {}

  Position position;
  std::span<const Move> moves;
};

/// Whether `is_wanted` holds for an earlier position that could come back, the latest first. Those are the ones since
/// the last capture, so they are found by retracting moves, and a game need store none. The start does not count.
template <class Predicate>
constexpr bool any_earlier_position(const GameSoFar& game, const Predicate& is_wanted) {
  Position earlier = game.position;
  for (std::size_t left = game.moves.size(); left > 1 && earlier.quiet_plies > 0; --left) {
    earlier.retract(game.moves[left - 1]);
    if (is_wanted(earlier)) return true;
  }
  return false;
}

constexpr bool is_repetition(const GameSoFar& game) {
  return any_earlier_position(game, [&](const Position& earlier) { return is_same_position(earlier, game.position); });
}

/// How the game has ended on the board, if it has.
constexpr std::optional<Outcome> outcome_of(const GameSoFar& game) {
  const Rules& rules = game.position.rules();
  if (const auto outcome = outcome_of(game.position)) return outcome;
  if (rules.repetition_draws && is_repetition(game)) return Outcome{Status::draw, EndReason::repetition};
  if (rules.ply_limit && game.moves.size() >= rules.ply_limit) return Outcome{Status::draw, EndReason::ply_limit};
  return std::nullopt;
}

}  // namespace hnefatafl::engine
