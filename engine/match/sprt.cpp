#include "engine/match/sprt.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace hnefatafl::engine {
namespace {

/// An outcome that has not been seen counts this much, so that it stays possible. Fishtest has the same number.
constexpr double kUnseen = 1e-3;

/// The log-likelihood of the likeliest distribution with that mean, less a term that no mean changes. Its Lagrange
/// multiplier is the root of a falling function, found by bisection.
double best_log_likelihood(const Pentanomial& results, double mean) {
  const auto sum_of = [&](auto term) {
    double sum = 0;
    for (std::size_t i = 0; i < results.counts.size(); ++i)
      sum += std::max<double>(results.counts.at(i), kUnseen) * term(Pentanomial::share_of(i) - mean);
    return sum;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  double multiplier = 0;
  for (int halvings = 0; halvings < 48; ++halvings) {
    (sum_of([&](double gap) { return gap / (1 + multiplier * gap); }) > 0 ? low : high) = multiplier;
    multiplier = (low + high) / 2;
  }
  return -sum_of([&](double gap) { return std::log1p(multiplier * gap); });
}

}  // namespace

std::optional<std::string_view> Sprt::fault() const {
  const bool are_elos_sound = -kLargestElo <= elo0 && elo0 < elo1 && elo1 <= kLargestElo;
  if (!are_elos_sound) return "elo0 must be below elo1, and both from -1000 to 1000";
  const bool are_chances_sound = alpha >= 1e-9 && beta >= 1e-9 && alpha + beta < 1;
  if (!are_chances_sound) return "alpha and beta must be above 0, and their sum below 1";
  return std::nullopt;
}

bool Sprt::is_computable() const {
  const auto is_chance = [](double value) { return value >= 1e-12 && value < 1; };
  return is_chance(alpha) && is_chance(beta) && is_chance(score_at(-std::abs(elo0))) &&
         is_chance(score_at(-std::abs(elo1)));
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::llr(const Pentanomial& results) const {
  assert(is_computable());
  if (results.pairs() == 0) return 0;
  return best_log_likelihood(results, score_at(elo1)) - best_log_likelihood(results, score_at(elo0));
}

std::optional<Hypothesis> Sprt::verdict(const Pentanomial& results) const {
  const double ratio = llr(results);
  if (ratio >= upper_bound()) return Hypothesis::h1;
  if (ratio <= lower_bound()) return Hypothesis::h0;
  return std::nullopt;
}

}  // namespace hnefatafl::engine
