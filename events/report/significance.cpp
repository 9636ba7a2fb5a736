#include "events/report/significance.h"

#include <cmath>

#include "engine/match/elo_estimate.h"

namespace hnefatafl::events {
namespace {

/// A small part of results that are nearly all alike is too skewed for the normal curve, which would make much of one
/// rare loss. So the smaller the part, the nearer to this the variance is held.
constexpr double kLeastVariance = 0.125;

double points_of(const Tally& tally) { return tally.half_points() / 2.0; }

double variance_of(const Tally& tally) {
  const double mean = points_of(tally) / tally.games();
  return (tally.wins + tally.draws / 4.0) / tally.games() - mean * mean;
}

}  // namespace

Estimate estimate_score(const Tally& tally, std::uint32_t independent) {
  if (tally.games() == 0) return {};
  const double share = points_of(tally) / tally.games();
  // Two more wins and losses keep a run of draws from looking certain.
  const Tally padded{tally.wins + 2, tally.losses + 2, tally.draws};
  const double mean = points_of(padded) / padded.games();
  const double trials = std::max(independent, 1U) * mean * (1 - mean) / variance_of(padded);
  const double pull = engine::kDeviationsFor95 * engine::kDeviationsFor95 / trials;
  const double centre = (share + pull / 2) / (1 + pull);
  const double radius = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
  return {share, std::max(centre - radius, 0.0), std::min(centre + radius, 1.0)};
}

void Rate::add_game(double game_hits, double game_chances) {
  hits += game_hits;
  chances += game_chances;
  hits_squared += game_hits * game_hits;
  hits_by_chances += game_hits * game_chances;
  chances_squared += game_chances * game_chances;
}

void StratifiedTest::add_shortfall(const Tally& part, const Tally& whole) {
  if (part.games() == 0 || part.games() >= whole.games()) return;
  const double games = whole.games();
  const double imbalance = std::abs(2 * part.games() / games - 1);
  excess_ += part.games() * points_of(whole) / games - points_of(part);
  variance_ +=
      part.games() * (games - part.games()) / (games - 1) * std::max(variance_of(whole), kLeastVariance * imbalance);
}

void StratifiedTest::add_excess(const Rate& rate, const Rate& baseline) {
  if (rate.chances == 0 || baseline.chances == 0) return;
  const double chances = rate.chances + baseline.chances;
  const double pooled = (rate.hits + baseline.hits) / chances;
  const auto squared_residuals = [pooled](const Rate& each) {
    return each.hits_squared - 2 * pooled * each.hits_by_chances + pooled * pooled * each.chances_squared;
  };
  // The variance of one chance is the binomial's, or more if the hits cluster.
  const double each =
      std::max(pooled * (1 - pooled), (squared_residuals(rate) + squared_residuals(baseline)) / chances);
  excess_ += rate.hits - pooled * rate.chances;
  variance_ += rate.chances * baseline.chances / (chances - 1) * each;
}

void StratifiedTest::add_excess(const Rate& rate, double expected) {
  excess_ += rate.hits - expected * rate.chances;
  variance_ += rate.chances * expected * (1 - expected);
}

double StratifiedTest::chance() const {
  if (variance_ <= 0) return 1;
  return engine::normal_chance_below((0.5 - std::abs(excess_)) / std::sqrt(variance_));
}

}  // namespace hnefatafl::events
