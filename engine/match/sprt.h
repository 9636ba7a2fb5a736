#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/match/pentanomial.h"

namespace hnefatafl::engine {

enum class Hypothesis : std::uint8_t { h0, h1 };

inline constexpr std::array<std::string_view, 2> kHypothesisNames{"H0", "H1"};

constexpr std::string_view name_of(Hypothesis hypothesis) {
  return kHypothesisNames.at(static_cast<std::size_t>(hypothesis));
}

/// Logistic Elo measures the score. Normalised Elo measures it against its own spread, so that a test of given bounds
/// takes as many games whatever the draws and the openings.
enum class EloModel : std::uint8_t { logistic, normalized };

inline constexpr std::array<std::string_view, 2> kEloModelNames{"logistic", "normalized"};

/// A sequential test of whether a player is `elo0` (H0) or `elo1` (H1) better than another.
struct Sprt {
  static constexpr int kLargestElo = 1000;
  static constexpr int kLargestNormalizedElo = 200;

  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  ///< The chance of accepting H1 if H0 is true.
  double beta = 0.05;   ///< The chance of accepting H0 if H1 is true.
  EloModel model = EloModel::logistic;

  /// Why a test may not be run with these numbers, if so.
  std::optional<std::string_view> fault() const;

  /// Whether the bounds and the ratio are finite, which the rest requires. A test without a fault is.
  bool is_computable() const;

  double lower_bound() const;
  double upper_bound() const;

  /// The generalised log-likelihood ratio: each hypothesis gets the distribution of pairs that suits it best.
  double llr(const Pentanomial& results) const;

  std::optional<Hypothesis> verdict(const Pentanomial& results) const;

  bool operator==(const Sprt&) const = default;

 private:
  bool is_within_model() const;
};

}  // namespace hnefatafl::engine
