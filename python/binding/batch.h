#pragma once

#include <mutex>

#include "engine/util/rng.h"
#include "python/binding/encoding.h"
#include "python/binding/game.h"

namespace hnefatafl::python {

/// Where a batch writes what its games show. Each array has a row for each game.
struct StepArrays {
  std::span<std::uint8_t> observations;
  std::span<std::uint8_t> masks;
  std::span<std::uint8_t> turns;
  std::span<float> rewards;  ///< One for each side.
  std::span<std::uint8_t> done;
};

struct Openings {
  engine::Variant variant = engine::kDefaultVariant;
  bool from_book = false;
  std::size_t random_plies = 0;
};

/// Games that are stepped together. One that ends is replaced at once, so none is ever over. Any thread may call.
class Batch {
 public:
  Batch(std::size_t size, const Openings& openings, std::uint64_t seed);

  std::size_t size() const { return slots_.size(); }

  /// With no seed, each game's random numbers go on from where they were.
  void reset(std::optional<std::uint64_t> seed, const StepArrays& arrays);

  /// Plays one action in each game. Throws `IllegalMoveError`, and then has played none.
  void step(std::span<const std::int64_t> actions, const StepArrays& arrays);

  void pick_random_actions(std::span<std::int64_t> actions);

  /// Throws `std::out_of_range`.
  Game game(std::size_t index) const;

 private:
  struct Slot {
    engine::Position start;
    engine::Position position;
    std::vector<engine::Move> moves;
    engine::Move next;

    // Apart, so that the openings are the same however the actions are chosen.
    engine::Rng opening_rng{0};
    engine::Rng action_rng{0};
  };

  void reseed(std::uint64_t seed);
  void restart(Slot& slot) const;
  void check(std::size_t index, std::int64_t action);
  void show(std::size_t index, const std::optional<engine::Outcome>& ending, const StepArrays& arrays) const;

  Openings openings_;
  mutable std::mutex mutex_;
  std::vector<Slot> slots_;
};

}  // namespace hnefatafl::python
