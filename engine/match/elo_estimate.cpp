#include "engine/match/elo_estimate.h"

#include <cmath>
#include <numbers>

namespace hnefatafl::engine {
namespace {

constexpr std::uint32_t kFewestPairsForError = 5;

double elo_at(double score) { return kEloPerLogOdds * std::log(score / (1 - score)); }

/// The highest score that a likelihood-ratio test at 5% leaves standing. The likeliest distributions for all scores lie
/// on one path, each a tilt of the counts, so one bisection along it finds where the likelihood has fallen far enough.
double highest_likely_score(const Pentanomial& results) {
  double low = 0;
  double high = 1;
  double score = 0;
  for (int halvings = 0; halvings < 32; ++halvings) {
    const double tilt = (low + high) / 2;
    double pairs = 0;
    double tilted_pairs = 0;
    double tilted_points = 0;
    double log_ratio = 0;
    for (std::size_t i = 0; i < results.counts.size(); ++i) {
      const double divisor = 1 - tilt * Pentanomial::share_of(i);
      pairs += results.weight_of(i);
      tilted_pairs += results.weight_of(i) / divisor;
      tilted_points += results.weight_of(i) / divisor * Pentanomial::share_of(i);
      log_ratio += results.weight_of(i) * std::log(divisor);
    }
    log_ratio += pairs * std::log(tilted_pairs / pairs);
    (2 * log_ratio < kDeviationsFor95 * kDeviationsFor95 ? low : high) = tilt;
    score = tilted_points / tilted_pairs;
  }
  return score;
}

/// From the signed root of the likelihood ratio, so that it agrees with the interval.
double superiority_of(const Pentanomial& results) {
  const double deviations = std::sqrt(std::abs(2 * log_likelihood_of_score(results, 0.5)));
  return normal_chance_below(std::copysign(deviations, results.score() - 0.5));
}

}  // namespace

double score_at(double elo) { return 1 / (1 + std::exp(-elo / kEloPerLogOdds)); }

double normal_chance_below(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

std::optional<EloEstimate> estimate_elo(const Pentanomial& results) {
  if (results.pairs() == 0) return std::nullopt;
  const double quarter_point = 0.125 / results.pairs();
  EloEstimate estimate{.elo = elo_at(std::clamp(results.score(), quarter_point, 1 - quarter_point)),
                       .superiority = superiority_of(results)};
  if (results.pairs() >= kFewestPairsForError && std::ranges::max(results.counts) < results.pairs())
    estimate.error = (elo_at(highest_likely_score(results)) + elo_at(highest_likely_score(results.for_opponent()))) / 2;
  return estimate;
}

}  // namespace hnefatafl::engine
