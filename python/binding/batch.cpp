#include "python/binding/batch.h"

#include <fmt/core.h>

#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"

namespace hnefatafl::python {

using namespace engine;

Batch::Batch(std::size_t size, const Openings& openings, std::uint64_t seed) : openings_(openings), slots_(size) {
  reseed(seed);
  for (Slot& slot : slots_) restart(slot);
}

void Batch::reset(std::optional<std::uint64_t> seed, const StepArrays& arrays) {
  const std::scoped_lock lock(mutex_);
  if (seed) reseed(*seed);
  for (std::size_t i = 0; i < size(); ++i) {
    restart(slots_[i]);
    show(i, std::nullopt, arrays);
  }
}

void Batch::step(std::span<const std::int64_t> actions, const StepArrays& arrays) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < size(); ++i) check(i, actions[i]);
  for (std::size_t i = 0; i < size(); ++i) {
    Slot& slot = slots_[i];
    slot.moves.push_back(slot.next);
    slot.position = play(slot.position, slot.next);
    const auto ending = outcome_of(GameSoFar(slot.position, slot.moves));
    if (ending) restart(slot);
    show(i, ending, arrays);
  }
}

void Batch::pick_random_actions(std::span<std::int64_t> actions) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t i = 0; i < size(); ++i)
    actions[i] = action_of(slots_[i].action_rng.pick(generate_moves(slots_[i].position)));
}

Game Batch::game(std::size_t index) const {
  const std::scoped_lock lock(mutex_);
  return {slots_.at(index).start, slots_.at(index).moves};
}

void Batch::reseed(std::uint64_t seed) {
  Rng seeds(seed);
  for (Slot& slot : slots_) {
    slot.opening_rng = Rng(seeds.bits());
    slot.action_rng = Rng(seeds.bits());
  }
}

void Batch::restart(Slot& slot) const {
  const Variant variant = openings_.variant;
  const Position base = openings_.from_book ? slot.opening_rng.pick(built_in_book(variant)) : start_position(variant);
  slot.position = slot.start = after_random_plies(base, openings_.random_plies, Rng(slot.opening_rng.bits()));
  slot.moves.clear();
}

void Batch::check(std::size_t index, std::int64_t action) {
  if (action < 0 || std::cmp_greater_equal(action, kActions))
    throw IllegalMoveError(fmt::format("Game {}: action {} is not from 0 to {}.", index, action, kActions - 1));
  Slot& slot = slots_[index];
  const Position& position = slot.position;
  const Move move = slot.next = move_of(static_cast<std::size_t>(action));
  if (position.pieces[position.side_to_move].contains(move.from) && destinations(position, move.from).contains(move.to))
    return;
  throw IllegalMoveError(fmt::format("Game {}: action {}, {}, is illegal: {}", index, action, move.name(),
                                     check_move(position, move).value().describe()));
}

void Batch::show(std::size_t index, const std::optional<Outcome>& ending, const StepArrays& arrays) const {
  const Position& position = slots_[index].position;
  write_observation(position, arrays.observations.subspan(index * kObservationSize).first<kObservationSize>());
  write_mask(position, arrays.masks.subspan(index * kActions).first<kActions>());
  arrays.turns[index] = static_cast<std::uint8_t>(position.side_to_move);
  arrays.done[index] = ending ? 1 : 0;
  for (const Side side : kSides) {
    arrays.rewards[index * kSides.size() + static_cast<std::size_t>(side)] =
        ending ? static_cast<float>(half_points(ending->status, side)) - 1 : 0;
  }
}

}  // namespace hnefatafl::python
