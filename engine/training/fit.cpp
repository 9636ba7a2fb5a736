#include "engine/training/fit.h"

#include <utility>

namespace hnefatafl::engine {
namespace {

constexpr float kBeta1 = 0.9F;
constexpr float kBeta2 = 0.99F;
constexpr float kWeightDecay = 0.02F;

/// Keeps Adam from dividing by 0, and its averages from sinking into subnormal numbers, which are slow.
constexpr float kEpsilon = 1e-6F;

void add(Row<float>& sum, const Row<float>& row) {
  for (std::size_t i = 0; i < kNeurons; ++i) sum[i] += row[i];
}

/// Pairwise summation: a fixed order that still vectorises. Overwrites `row`.
float pairwise_sum(Row<float>& row) {
  for (std::size_t half = kNeurons / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) row[i] += row[i + half];
  }
  return row[0];
}

}  // namespace

/// What backpropagation needs from one position's forward pass.
struct Fit::ForwardPass {
  Row<float> neurons{};
  std::array<std::uint16_t, 2 * (kMostSoldiers.attackers + kMostSoldiers.defenders) + 1 + kTraits> rows{};
  std::size_t row_count = 0;
  float output = 0;

  std::span<const std::uint16_t> rows_used() const { return {rows.data(), row_count}; }
};

Fit::Fit(std::uint64_t seed, InstructionSet set) : set_(set), rng_(seed) {
  for (Row<float>& row : weights_) {
    for (float& weight : row) weight = (static_cast<float>(rng_.below(2001)) - 1000) / 20'000;
  }
  // One king bucket is always active, so those rows serve as a bias. A positive one avoids dead neurons at the start.
  for (Row<float>& row : std::span(weights_).first(kKingBuckets)) row.fill(0.3F);
}

Fit::ForwardPass Fit::forward(const Position& position) const {
  ForwardPass pass;
  const auto use = [&pass](int row) { pass.rows[pass.row_count++] = static_cast<std::uint16_t>(row); };
  const Square king = kKingViews[position.king.lowest()].oriented[position.king.lowest()];
  for_each_feature(
      position, [&](Side side, Square square) { std::ranges::for_each(stored_rows(king, side, square), use); }, use);
  Row<float> accumulator{};
  for (const std::size_t row : pass.rows_used()) add(accumulator, weights_[row]);

  Row<float> terms = weights_[output_row(position.side_to_move)];
  for (std::size_t i = 0; i < kNeurons; ++i) {
    pass.neurons[i] = std::min(std::max(accumulator[i], 0.F), 1.F);
    terms[i] *= pass.neurons[i] * pass.neurons[i];
  }
  pass.output = pairwise_sum(terms) + weights_[kBiasRow][static_cast<std::size_t>(position.side_to_move)];
  return pass;
}

/// Backpropagation of the squared error through `squash` and SCReLU.
void Fit::add_gradient(const Sample& sample) {
  const Side side = sample.position.side_to_move;
  const ForwardPass pass = forward(sample.position);
  const float spread = 1 + pass.output * pass.output;
  const float output_gradient = (squash(pass.output) - sample.result) / (spread * std::sqrt(spread));
  gradient_[kBiasRow][static_cast<std::size_t>(side)] += output_gradient;
  Row<float> to_output{};
  Row<float> to_inputs = weights_[output_row(side)];
  for (std::size_t i = 0; i < kNeurons; ++i) {
    const float neuron = pass.neurons[i];
    to_output[i] = output_gradient * neuron * neuron;
    to_inputs[i] *= 2 * output_gradient * (neuron < 1 ? neuron : 0);
  }
  add(gradient_[output_row(side)], to_output);
  for (const std::size_t row : pass.rows_used()) add(gradient_[row], to_inputs);
}

/// AdamW without bias correction, then weight clipping.
void Fit::step(float learning_rate) {
  for (std::size_t row = 0; row < kWeightRows; ++row) {
    for (std::size_t i = 0; i < kNeurons; ++i) {
      const float gradient = std::exchange(gradient_[row][i], 0) + kEpsilon * kEpsilon;
      float& momentum = momentum_[row][i];
      float& variance = variance_[row][i];
      float& weight = weights_[row][i];
      momentum = kBeta1 * momentum + (1 - kBeta1) * gradient;
      variance = kBeta2 * variance + (1 - kBeta2) * gradient * gradient;
      weight -= learning_rate * (momentum / (std::sqrt(variance) + kEpsilon) + kWeightDecay * weight);
      weight = std::min(std::max(weight, -kLargestWeight), kLargestWeight);
    }
  }
}

void Fit::learn(std::span<const Sample> samples, std::size_t steps, float learning_rate) {
  std::vector<Sample> batch(kBatch);
  for (std::size_t taken = 0; taken < steps; ++taken) {
    for (Sample& sample : batch) sample = rng_.pick(samples);
    run_with(set_, [&] {
      for (const Sample& sample : batch) add_gradient(sample);
      step(learning_rate * static_cast<float>(steps - taken) / static_cast<float>(steps));
    });
  }
}

double Fit::error_on(std::span<const Sample> samples) const {
  return run_with(set_, [&] {
    double sum = 0;
    for (const Sample& sample : samples) {
      const double error = squash(forward(sample.position).output) - sample.result;
      sum += error * error;
    }
    return sum / static_cast<double>(samples.size());
  });
}

Weights Fit::weights() const {
  Weights quantised(kWeightRows);
  for (std::size_t row = 0; row < kWeightRows; ++row) {
    std::ranges::transform(weights_[row], quantised[row].begin(),
                           [](float weight) { return static_cast<std::int16_t>(std::lround(weight * kWeightScale)); });
  }
  return quantised;
}

}  // namespace hnefatafl::engine
