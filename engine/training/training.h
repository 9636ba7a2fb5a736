#pragma once

#include <cstdint>
#include <functional>

#include "engine/eval/weights.h"
#include "engine/rules/outcome.h"
#include "engine/rules/variant.h"

namespace hnefatafl::engine {

struct TrainingPlan {
  Variant variant = kDefaultVariant;
  int rounds = 24;
  std::size_t games = 500;  ///< Round N has N + 1 times as many.
  int threads = 1;          ///< Changes the time taken, and nothing else.
  std::uint64_t seed = 1;
};

struct TrainingRound {
  int number = 0;
  std::size_t games = 0;
  std::size_t samples = 0;
  BySide<std::size_t> wins{};
  double error = 0;  ///< Held-out loss: the mean squared error on this round's samples, before training on them.
};

/// Self-play reinforcement learning from random weights: each round plays with the last round's weights, and trains
/// them further on the latest games.
Weights train(const TrainingPlan& plan, const std::function<void(const TrainingRound&)>& on_round);

}  // namespace hnefatafl::engine
