#include "engine/match/pentanomial.h"

#include <cassert>
#include <cmath>
#include <numeric>

namespace hnefatafl::engine {
namespace {

template <class Value>
double mean_over(const Pentanomial& results, Value value_of_share) {
  double sum = 0;
  for (std::size_t i = 0; i < results.counts.size(); ++i)
    sum += results.counts.at(i) * value_of_share(Pentanomial::share_of(i));
  return sum / results.pairs();
}

}  // namespace

Pentanomial Pentanomial::for_opponent() const {
  Pentanomial mirrored = *this;
  std::ranges::reverse(mirrored.counts);
  return mirrored;
}

Pentanomial& Pentanomial::operator+=(const Pentanomial& more) {
  for (std::size_t i = 0; i < counts.size(); ++i) counts.at(i) += more.counts.at(i);
  return *this;
}

std::uint32_t Pentanomial::pairs() const { return std::accumulate(counts.begin(), counts.end(), 0U); }

double Pentanomial::score() const {
  assert(pairs() > 0);
  return mean_over(*this, [](double share) { return share; });
}

double Pentanomial::spread_around(double centre) const {
  assert(pairs() > 0);
  return mean_over(*this, [centre](double share) { return (share - centre) * (share - centre); });
}

// The Lagrange multiplier is the root of a falling function, found by bisection.
ConstrainedFit fit_with_no_gap(const Pentanomial& results, const ByOutcome& gaps) {
  const auto sum_of = [&](auto term) {
    double sum = 0;
    for (std::size_t i = 0; i < gaps.size(); ++i) sum += results.weight_of(i) * term(gaps.at(i));
    return sum;
  };
  double low = -1 / std::ranges::max(gaps);
  double high = -1 / std::ranges::min(gaps);
  assert(low < 0 && high > 0);
  double multiplier = 0;
  for (int halvings = 0; halvings < 48; ++halvings) {
    (sum_of([&](double gap) { return gap / (1 + multiplier * gap); }) > 0 ? low : high) = multiplier;
    multiplier = (low + high) / 2;
  }
  ConstrainedFit fit{.log_likelihood = -sum_of([&](double gap) { return std::log1p(multiplier * gap); })};
  const double total = sum_of([&](double gap) { return 1 / (1 + multiplier * gap); });
  for (std::size_t i = 0; i < gaps.size(); ++i)
    fit.chances.at(i) = results.weight_of(i) / (1 + multiplier * gaps.at(i)) / total;
  return fit;
}

double log_likelihood_of_score(const Pentanomial& results, double score) {
  ByOutcome gaps{};
  for (std::size_t i = 0; i < gaps.size(); ++i) gaps.at(i) = Pentanomial::share_of(i) - score;
  return fit_with_no_gap(results, gaps).log_likelihood;
}

}  // namespace hnefatafl::engine
