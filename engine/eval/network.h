#pragma once

#include "engine/eval/features.h"
#include "engine/eval/score.h"
#include "engine/eval/weights.h"
#include "engine/util/cpu.h"

namespace hnefatafl::engine {

constexpr std::size_t output_row(Side to_move) { return kStoredRows + static_cast<std::size_t>(to_move); }
inline constexpr std::size_t kBiasRow = kStoredRows + 2;
inline constexpr std::size_t kWeightRows = kBiasRow + 1;

/// An NNUE-style evaluation with one hidden layer, quantised to integers so that it is the same on every machine.
/// The accumulator is summed afresh for each position, not updated incrementally.
class Network {
 public:
  explicit Network(const Weights& weights, InstructionSet set = best_instruction_set());

  /// The static evaluation, for the side to move, of a game that is not over.
  Score evaluate(const Position& position) const;

 private:
  using Neurons = Row<std::int16_t>;

  Score forward(const Position& position) const;

  BySide<Neurons> output_;
  InstructionSet set_;
  std::vector<Neurons> global_rows_;
  std::vector<BySide<BySquare<Neurons>>> soldier_rows_;  ///< By king bucket, with the two factors summed.
  BySide<int> bias_;
};

/// The weights in engine/eval/weights/.
Weights built_in_weights(Variant variant = kDefaultVariant);
const Network& built_in_network(Variant variant = kDefaultVariant);

}  // namespace hnefatafl::engine
