#include "engine/match/sprt.h"

#include <cassert>
#include <cmath>
#include <numbers>

#include "engine/match/elo_estimate.h"

namespace hnefatafl::engine {
namespace {

/// The log-likelihood of the likeliest distribution whose mean lies that far from a draw, in normalised Elo. Each round
/// makes the constraint linear around the distribution of the round before, as Van den Bergh does for Fishtest.
double log_likelihood_of_normalized(const Pentanomial& results, double elo) {
  const double deviations = std::numbers::sqrt2 * elo / (2 * kEloPerLogOdds);
  ConstrainedFit fit{{0.2, 0.2, 0.2, 0.2, 0.2}};
  for (int round = 0; round < 10; ++round) {
    double mean = 0;
    double mean_square = 0;
    for (std::size_t i = 0; i < fit.chances.size(); ++i) {
      mean += fit.chances.at(i) * Pentanomial::share_of(i);
      mean_square += fit.chances.at(i) * Pentanomial::share_of(i) * Pentanomial::share_of(i);
    }
    const double deviation = std::sqrt(mean_square - mean * mean);
    ByOutcome gaps{};
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      const double from_mean = Pentanomial::share_of(i) - mean;
      gaps.at(i) = Pentanomial::share_of(i) - 0.5 - deviations * (deviation + from_mean * from_mean / deviation) / 2;
    }
    if (std::ranges::min(gaps) >= 0 || std::ranges::max(gaps) <= 0) break;
    fit = fit_with_no_gap(results, gaps);
  }
  return fit.log_likelihood;
}

}  // namespace

std::optional<std::string_view> Sprt::fault() const {
  const bool are_elos_sound = -kLargestElo <= elo0 && elo0 < elo1 && elo1 <= kLargestElo;
  if (!are_elos_sound) return "elo0 must be below elo1, and both from -1000 to 1000";
  if (!is_within_model()) return "in normalized Elo, elo0 and elo1 must be from -200 to 200";
  const bool are_chances_sound = alpha >= 1e-9 && beta >= 1e-9 && alpha + beta < 1;
  if (!are_chances_sound) return "alpha and beta must be above 0, and their sum below 1";
  return std::nullopt;
}

bool Sprt::is_within_model() const {
  return model == EloModel::logistic || std::max(std::abs(elo0), std::abs(elo1)) <= kLargestNormalizedElo;
}

bool Sprt::is_computable() const {
  const auto is_chance = [](double value) { return value >= 1e-12 && value < 1; };
  return is_within_model() && is_chance(alpha) && is_chance(beta) && is_chance(score_at(-std::abs(elo0))) &&
         is_chance(score_at(-std::abs(elo1)));
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::llr(const Pentanomial& results) const {
  assert(is_computable());
  if (results.pairs() == 0) return 0;
  if (model == EloModel::normalized)
    return log_likelihood_of_normalized(results, elo1) - log_likelihood_of_normalized(results, elo0);
  return log_likelihood_of_score(results, score_at(elo1)) - log_likelihood_of_score(results, score_at(elo0));
}

std::optional<Hypothesis> Sprt::verdict(const Pentanomial& results) const {
  const double ratio = llr(results);
  if (ratio >= upper_bound()) return Hypothesis::h1;
  if (ratio <= lower_bound()) return Hypothesis::h0;
  return std::nullopt;
}

}  // namespace hnefatafl::engine
