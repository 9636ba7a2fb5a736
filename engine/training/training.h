#pragma once

#include <cstdint>
#include <functional>

#include "engine/eval/weights.h"
#include "engine/rules/outcome.h"

namespace hnefatafl::engine {

struct TrainingPlan {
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
  double error = 0;  ///< Of the weights that played the games, which had seen none of them.
};

/// Learns from nothing: each round plays games with the last round's weights, and fits new ones to the latest games.
Weights train(const TrainingPlan& plan, const std::function<void(const TrainingRound&)>& on_round);

}  // namespace hnefatafl::engine
