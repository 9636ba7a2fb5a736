#include "engine/eval/network.h"

#include <mutex>
#include <optional>

#include "engine/util/embedded.h"

namespace hnefatafl::engine {
namespace {

// Quantisation: an activation and an output weight get 8 bits each, so that their product fits 16.
constexpr int kNeuronScale = 256;
constexpr int kOutputScale = 64;

void add(Row<std::int16_t>& sum, const Row<std::int16_t>& row) {
  for (std::size_t i = 0; i < kNeurons; ++i) sum[i] = static_cast<std::int16_t>(sum[i] + row[i]);
}

}  // namespace

Network::Network(const Weights& weights, InstructionSet set)
    : set_(set), global_rows_(weights.begin(), weights.begin() + kGlobalRows), soldier_rows_(kKingBuckets) {
  for (const Side side : kSides) {
    for (const Square king : ~Bitboard()) {
      const KingView& view = kKingViews[king];
      if (view.oriented[king] != king) continue;
      for (const Square square : ~Bitboard()) {
        for (const int row : stored_rows(king, side, square))
          add(soldier_rows_[view.bucket][side][square], weights.at(static_cast<std::size_t>(row)));
      }
    }
    std::ranges::transform(weights.at(output_row(side)), output_[side].begin(), [](double weight) {
      return static_cast<std::int16_t>(std::lround(weight * kOutputScale / kWeightScale));
    });
    bias_[side] = weights.at(kBiasRow)[static_cast<std::size_t>(side)] * kScoreUnit / kWeightScale;
  }
}

Score Network::evaluate(const Position& position) const {
  return run_with(set_, [&] { return forward(position); });
}

Score Network::forward(const Position& position) const {
  const auto& soldiers = soldier_rows_[kKingViews[position.king.lowest()].bucket];
  Neurons accumulator{};
  for_each_feature(
      position, [&](Side side, Square square) { add(accumulator, soldiers[side][square]); },
      [&](int row) { add(accumulator, global_rows_[static_cast<std::size_t>(row)]); });

  // SCReLU: clip to between 0 and 1, then square. Multiplying by the weight first keeps both factors in 16 bits.
  const Neurons& output = output_[position.side_to_move];
  int total = 0;
  for (std::size_t i = 0; i < kNeurons; ++i) {
    const auto neuron = static_cast<std::int16_t>(std::clamp<std::int16_t>(accumulator[i], 0, kWeightScale) /
                                                  (kWeightScale / kNeuronScale));
    total += static_cast<std::int16_t>(neuron * output[i]) * neuron;
  }
  const Score score = total / (kNeuronScale * kNeuronScale * kOutputScale / kScoreUnit) + bias_[position.side_to_move];
  return std::clamp(score, -kLargestStaticEval, kLargestStaticEval);
}

Weights built_in_weights(Variant variant) { return parse_weights(file_for(variant, embedded_weights())); }

const Network& built_in_network(Variant variant) {
  // Each is parsed on first use, since an engine's first move waits for that and needs only one.
  static ByVariant<std::once_flag> parsed;
  static ByVariant<std::optional<Network>> networks;
  std::call_once(parsed[variant], [variant] { networks[variant].emplace(built_in_weights(variant)); });
  return *networks[variant];
}

}  // namespace hnefatafl::engine
