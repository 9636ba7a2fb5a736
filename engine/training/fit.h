#pragma once

#include <span>

#include "engine/eval/network.h"
#include "engine/training/self_play.h"
#include "engine/util/rng.h"

namespace hnefatafl::engine {

/// The network in floating point, fitted by AdamW to the squared error of its expected result.
/// It adds in a fixed order and calls no maths function but `sqrt`, so a run can be repeated bit for bit.
class Fit {
 public:
  /// Starts from small random weights.
  explicit Fit(std::uint64_t seed, InstructionSet set = best_instruction_set());

  /// Takes `steps` steps, each on a random minibatch. The learning rate decays linearly to zero.
  void learn(std::span<const Sample> samples, std::size_t steps, float learning_rate);

  /// The mean squared error.
  double error_on(std::span<const Sample> samples) const;

  Weights weights() const;

  static constexpr std::size_t kBatch = 2048;

 private:
  using Rows = std::vector<Row<float>>;
  struct ForwardPass;

  ForwardPass forward(const Position& position) const;
  void add_gradient(const Sample& sample);
  void step(float learning_rate);

  InstructionSet set_;
  Rng rng_;
  Rows weights_{kWeightRows};
  Rows gradient_{kWeightRows};
  Rows momentum_{kWeightRows};
  Rows variance_{kWeightRows};
};

}  // namespace hnefatafl::engine
