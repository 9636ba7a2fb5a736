#include "engine/match/sprt.h"

#include <cassert>
#include <cmath>

#include "engine/match/elo_estimate.h"

namespace hnefatafl::engine {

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
  return log_likelihood_of_score(results, score_at(elo1)) - log_likelihood_of_score(results, score_at(elo0));
}

std::optional<Hypothesis> Sprt::verdict(const Pentanomial& results) const {
  const double ratio = llr(results);
  if (ratio >= upper_bound()) return Hypothesis::h1;
  if (ratio <= lower_bound()) return Hypothesis::h0;
  return std::nullopt;
}

}  // namespace hnefatafl::engine
