#pragma once

#include <stdexcept>
#include <vector>

#include "engine/rules/game_so_far.h"

namespace hnefatafl::python {

class IllegalMoveError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A game whose moves are checked, and can be taken back.
class Game {
 public:
  explicit Game(const engine::Position& start) : positions_{start} {}
  Game(const engine::Position& start, std::span<const engine::Move> moves);

  /// Throws `IllegalMoveError`.
  void check(engine::Move move) const;
  void push(engine::Move move);

  /// Throws `std::out_of_range` at the start.
  engine::Move pop();

  const engine::Position& start() const { return positions_.front(); }
  const engine::Position& position() const { return positions_.back(); }
  std::span<const engine::Move> moves() const { return moves_; }
  engine::GameSoFar so_far() const { return {position(), moves_}; }
  const std::optional<engine::Outcome>& outcome() const { return outcome_; }

 private:
  std::vector<engine::Position> positions_;
  std::vector<engine::Move> moves_;
  std::optional<engine::Outcome> outcome_ = outcome_of(position());
};

}  // namespace hnefatafl::python
