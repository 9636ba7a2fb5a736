// Elo from the pairs of two players.

#pragma once

#include <optional>

#include "engine/match/pentanomial.h"

namespace hnefatafl::engine {

/// A difference of 400 Elo stands for odds of 10 to 1.
inline constexpr double kEloPerLogOdds = 173.71779276130073;

/// How many standard deviations hold 95% of a normal distribution.
inline constexpr double kDeviationsFor95 = 1.959963984540054;

/// The expected score at a difference in logistic Elo.
double score_at(double elo);

/// The chance that a standard normal quantity is below so many deviations.
double normal_chance_below(double deviations);

struct EloEstimate {
  double elo = 0;
  std::optional<double> error{};  ///< Half the 95% interval. There is none while the evidence gives it no ends.
  double superiority = 0.5;       ///< Likelihood of superiority (LOS): that the true difference is above 0.
};

/// There is none without a pair, and no error without five that are not all alike. A score of all or nothing has no
/// finite Elo, so it counts as a quarter of a point short of that, which is still beyond any other score.
std::optional<EloEstimate> estimate_elo(const Pentanomial& results);

}  // namespace hnefatafl::engine
