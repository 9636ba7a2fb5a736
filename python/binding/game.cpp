#include "python/binding/game.h"

#include <fmt/core.h>

#include "engine/rules/legality.h"

namespace hnefatafl::python {

Game::Game(const engine::Position& start, std::span<const engine::Move> moves) : Game(start) {
  for (const engine::Move move : moves) push(move);
}

void Game::check(engine::Move move) const {
  if (outcome_) throw IllegalMoveError(fmt::format("{} comes after the end: {}.", move.name(), outcome_->describe()));
  if (const auto illegal = check_move(position(), move))
    throw IllegalMoveError(fmt::format("{} is illegal: {}", move.name(), illegal->describe()));
}

void Game::push(engine::Move move) {
  check(move);
  positions_.push_back(play(position(), move));
  moves_.push_back(move);
  outcome_ = outcome_of(so_far());
}

engine::Move Game::pop() {
  if (moves_.empty()) throw std::out_of_range("There is no move to take back.");
  const engine::Move last = moves_.back();
  moves_.pop_back();
  positions_.pop_back();
  outcome_.reset();
  return last;
}

}  // namespace hnefatafl::python
