#pragma once

#include "engine/eval/features.h"
#include "engine/eval/score.h"
#include "engine/eval/weights.h"
#include "engine/util/cpu.h"

namespace hnefatafl::engine {

constexpr std::size_t output_row(Side to_move) { return kStoredRows + static_cast<std::size_t>(to_move); }
inline constexpr std::size_t kBiasRow = kStoredRows + 2;
inline constexpr std::size_t kWeightRows = kBiasRow + 1;

/// The evaluation: a network with one hidden layer, in whole numbers, so that it is the same on every machine.
class Network {
 public:
  explicit Network(const Weights& weights, InstructionSet set = best_instruction_set());

  /// A guess at how well the side to move stands in a game that is not over.
  Score evaluate(const Position& position) const;

 private:
  using Neurons = Row<std::int16_t>;

  Score forward(const Position& position) const;

  BySide<Neurons> output_;
  InstructionSet set_;
  std::vector<Neurons> global_rows_;
  std::vector<BySide<BySquare<Neurons>>> soldier_rows_;  ///< For each place of the king, a soldier's two rows as one.
  BySide<int> bias_;
};

/// The weights of engine/eval/weights.txt.
const Weights& built_in_weights();
const Network& built_in_network();

}  // namespace hnefatafl::engine
