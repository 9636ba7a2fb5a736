// The statistics of a match. Their unit is the pair: two games from one opening, with the sides swapped.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace hnefatafl::engine {

/// The pentanomial model: how many pairs gave a player 0, 1, 2, 3 and 4 half points. The two games of a pair are
/// correlated through their opening, so counting single games would misstate the variance.
struct Pentanomial {
  std::array<std::uint32_t, 5> counts{};

  static constexpr double share_of(std::size_t half_points) { return static_cast<double>(half_points) / 4; }

  std::uint32_t pairs() const;

  // These require a pair.

  /// The player's share of the points.
  double score() const;

  /// The mean squared distance of a pair's share from `centre`: the variance, if that is `score()`.
  double spread_around(double centre) const;

  bool operator==(const Pentanomial&) const = default;
};

/// A difference of 400 Elo stands for odds of 10 to 1.
inline constexpr double kEloPerLogOdds = 173.71779276130073;

/// How many standard deviations hold 95% of a normal distribution.
inline constexpr double kDeviationsFor95 = 1.959963984540054;

/// The expected score at a difference in logistic Elo.
double score_at(double elo);

struct EloEstimate {
  double elo = 0;
  std::optional<double> error{};  ///< Half the 95% interval. There is none while the pairs show no spread.
  double superiority = 0.5;       ///< Likelihood of superiority (LOS): that the true difference is above 0.
};

/// The chance that a normal quantity is above 0.
double chance_above_zero(double mean, double deviation);

/// There is none without a pair. A score of all or nothing has no finite Elo, so one drawn pair is added to it.
std::optional<EloEstimate> estimate_elo(Pentanomial results);

}  // namespace hnefatafl::engine
