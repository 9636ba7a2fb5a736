#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hnefatafl::engine {

inline constexpr std::size_t kNeurons = 64;

/// Quantisation: a stored weight is the real one times this, rounded.
inline constexpr int kWeightScale = 1024;

/// Weight clipping: training keeps every weight within this, so that the quantised sums fit 16 bits.
inline constexpr float kLargestWeight = 1.98F;

template <class Number>
struct alignas(64) Row : std::array<Number, kNeurons> {};

/// The rows of the features, then each side's output weights, then a row that starts with each side's bias.
using Weights = std::vector<Row<std::int16_t>>;

/// A line of numbers for each row.
std::string to_text(const Weights& weights);

/// Throws `std::invalid_argument`.
Weights parse_weights(std::string_view text);

}  // namespace hnefatafl::engine
