// The statistics of a match. Their unit is the pair: two games from one opening, with the sides swapped.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace hnefatafl::engine {

/// The pentanomial model: how many pairs gave a player 0, 1, 2, 3 and 4 half points. The two games of a pair are
/// correlated through their opening, so counting single games would misstate the variance.
struct Pentanomial {
  std::array<std::uint32_t, 5> counts{};

  static constexpr double share_of(std::size_t half_points) { return static_cast<double>(half_points) / 4; }

  std::uint32_t pairs() const;
  Pentanomial for_opponent() const;
  Pentanomial& operator+=(const Pentanomial& more);

  /// How often an outcome was seen, but never quite 0, so that it stays possible. Fishtest has the same floor.
  double weight_of(std::size_t half_points) const { return std::max<double>(counts.at(half_points), 1e-3); }

  // These require a pair.

  /// The player's share of the points.
  double score() const;

  /// The mean squared distance of a pair's share from `centre`: the variance, if that is `score()`.
  double spread_around(double centre) const;

  bool operator==(const Pentanomial&) const = default;
};

/// A number for each outcome of a pair.
using ByOutcome = std::array<double, 5>;

/// Empirical likelihood: the likeliest distribution under which some `gaps` have a mean of 0.
struct ConstrainedFit {
  ByOutcome chances{};
  double log_likelihood = 0;  ///< Less that of the likeliest distribution of all, so at most 0.
};

/// Requires a gap on each side of 0.
ConstrainedFit fit_with_no_gap(const Pentanomial& results, const ByOutcome& gaps);

/// The log-likelihood of the likeliest distribution with that mean share, which must be between 0 and 1.
double log_likelihood_of_score(const Pentanomial& results, double score);

}  // namespace hnefatafl::engine
