#include "engine/match/pentanomial.h"

#include <cassert>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hnefatafl::engine {
namespace {

double elo_at(double score) { return kEloPerLogOdds * std::log(score / (1 - score)); }

template <class Value>
double mean_over(const Pentanomial& results, Value value_of_share) {
  double sum = 0;
  for (std::size_t i = 0; i < results.counts.size(); ++i)
    sum += results.counts.at(i) * value_of_share(Pentanomial::share_of(i));
  return sum / results.pairs();
}

}  // namespace

std::uint32_t Pentanomial::pairs() const { return std::accumulate(counts.begin(), counts.end(), 0U); }

double Pentanomial::score() const {
  assert(pairs() > 0);
  return mean_over(*this, [](double share) { return share; });
}

double Pentanomial::spread_around(double centre) const {
  assert(pairs() > 0);
  return mean_over(*this, [centre](double share) { return (share - centre) * (share - centre); });
}

double score_at(double elo) { return 1 / (1 + std::exp(-elo / kEloPerLogOdds)); }

double chance_above_zero(double mean, double deviation) {
  return std::erfc(-mean / deviation / std::numbers::sqrt2) / 2;
}

std::optional<EloEstimate> estimate_elo(Pentanomial results) {
  if (results.pairs() == 0) return std::nullopt;
  if (results.pairs() == results.counts.front() || results.pairs() == results.counts.back()) ++results.counts[2];
  const double score = results.score();
  const double deviation = std::sqrt(results.spread_around(score) / results.pairs());
  if (deviation == 0) return EloEstimate{elo_at(score)};
  const double margin = kDeviationsFor95 * deviation;
  // An interval that reaches a score of 0 or 1 has no finite ends in Elo, so the delta method stands in.
  const bool has_ends = score - margin > 0 && score + margin < 1;
  const double error = has_ends ? (elo_at(score + margin) - elo_at(score - margin)) / 2
                                : kEloPerLogOdds * margin / (score * (1 - score));
  return EloEstimate{elo_at(score), error, chance_above_zero(score - 0.5, deviation)};
}

}  // namespace hnefatafl::engine
