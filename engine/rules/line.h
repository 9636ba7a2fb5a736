#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/game_so_far.h"
#include "engine/rules/legality.h"

namespace hnefatafl::engine {

/// A position and the moves played from it.
class Line {
 public:
  explicit Line(const Position& start) : positions_{start} {}

  /// Requires a legal move.
  void play(Move move) {
    assert(!outcome() && !check_move(position(), move));
    positions_.push_back(engine::play(position(), move));
    moves_.push_back(move);
  }

  /// The game as it stood after that many of its moves.
  Line up_to(std::size_t plies) const {
    Line line(start());
    for (const Move move : moves().first(plies)) line.play(move);
    return line;
  }

  /// The same as a view, which lasts until the next move.
  GameSoFar at(std::size_t plies) const { return {positions_.at(plies), moves().first(plies)}; }
  // NOLINTNEXTLINE(google-explicit-constructor): as a string gives its view.
  operator GameSoFar() const { return at(moves_.size()); }

  std::optional<Outcome> outcome() const { return outcome_of(at(moves_.size())); }
  const Position& start() const { return positions_.front(); }
  const Position& position() const { return positions_.back(); }
  std::span<const Position> positions() const { return positions_; }
  std::span<const Move> moves() const { return moves_; }

 private:
  std::vector<Position> positions_;
  std::vector<Move> moves_;
};

}  // namespace hnefatafl::engine
