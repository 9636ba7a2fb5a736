#pragma once

#include <cmath>
#include <optional>

namespace hnefatafl::engine {

/// How well a side stands: 0 is even, and `kWin - N` is a mate score: a forced win in N plies.
using Score = int;

inline constexpr Score kWin = 32'000;
inline constexpr Score kSlowestWin = kWin - 1'000;
inline constexpr Score kLargestStaticEval = 5'000;
inline constexpr Score kScoreUnit = 400;

constexpr bool is_forced(Score score) { return score >= kSlowestWin || score <= -kSlowestWin; }

/// UCI's `mate N`: the winner's moves until a forced end; negative for the side that loses.
constexpr std::optional<int> moves_to_win(Score score) {
  if (!is_forced(score)) return std::nullopt;
  return score > 0 ? (kWin - score + 1) / 2 : -((kWin + score + 1) / 2);
}

/// An algebraic sigmoid, from -1 to 1. Unlike `tanh`, it gives the same bits with every maths library.
inline float squash(float value) { return value / std::sqrt(1 + value * value); }

/// From -1 for a sure loss to 1 for a sure win.
inline float expected_result(Score score) { return squash(static_cast<float>(score) / kScoreUnit); }

}  // namespace hnefatafl::engine
