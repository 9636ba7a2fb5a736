#include "tests/support/simulated_results.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "engine/match/pairing.h"
#include "engine/match/rating_fit.h"

namespace hnefatafl::test {
namespace {

using engine::HeadToHead;
using engine::Rng;

double uniform(Rng& rng) { return static_cast<double>(rng.bits() >> 11) * 0x1p-53; }

class SimulatedEvent {
 public:
  SimulatedEvent(const Scenario& scenario, Rng& rng)
      : scenario_(scenario), rng_(rng), half_points_(scenario.design.players) {
    const std::uint32_t players = scenario.design.players;
    for (std::uint32_t i = 0; i < players; ++i) {
      elos_.push_back(scenario.range * (i / (players - 1.0) - 0.5));
      std::swap(elos_.back(), elos_[rng.below(i + 1)]);
    }
    if (scenario.design.format == Design::Format::round_robin) {
      for (const auto& [first, second] : engine::round_robin(players)) meet(first, second);
    } else if (scenario.design.format == Design::Format::gauntlet) {
      for (std::uint32_t rival = 1; rival < players; ++rival) meet(0, rival);
    } else {
      for (std::uint32_t round = 0; round < scenario.design.rounds; ++round) play_swiss_round();
    }
  }

  void add_to(Coverage& coverage) const {
    // In a match, each is rated against the other and not against their mean.
    const double scale = elos_.size() == 2 ? 2 : 1;
    const auto pairings =
        scenario_.design.format == Design::Format::swiss ? engine::Pairings::by_results : engine::Pairings::in_advance;
    for (std::size_t player = 0; const auto& rating : fit_ratings(elos_.size(), results_, pairings)) {
      const double gap = std::abs(rating.value().elo - scale * elos_[player++]);
      ++coverage.ratings;
      if (rating.value().error) ++coverage.intervals;
      if (gap > rating.value().error.value_or(gap)) ++coverage.misses;
    }
  }

 private:
  void meet(std::uint32_t first, std::uint32_t second) {
    Style style = scenario_.style;
    if (style.is_mixed && (first % 2 == 1 || second % 2 == 1)) style.draws = 0;
    HeadToHead& meeting = results_.emplace_back(HeadToHead{first, second, {}});
    met_.insert(std::minmax(first, second));
    for (std::uint32_t pair = 0; pair < scenario_.pairs; ++pair) {
      const unsigned score = play_pair(elos_[first] - elos_[second], style, rng_);
      ++meeting.results.counts.at(score);
      half_points_[first] += score;
      half_points_[second] += 4 - score;
    }
  }

  void play_swiss_round() {
    std::vector<std::uint32_t> ranked(elos_.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    std::ranges::stable_sort(ranked, std::greater(), [this](auto player) { return half_points_[player]; });
    ranked = engine::swiss_round(ranked, [this](auto a, auto b) { return met_.contains(std::minmax(a, b)); });
    for (std::size_t i = 0; i + 1 < ranked.size(); i += 2) meet(ranked[i], ranked[i + 1]);
  }

  const Scenario& scenario_;
  Rng& rng_;
  std::vector<double> elos_;
  std::vector<unsigned> half_points_;
  std::vector<HeadToHead> results_;
  std::set<engine::Pairing> met_;
};

}  // namespace

unsigned play_pair(double elo, const Style& style, Rng& rng) {
  const double expected = engine::score_at(elo);
  const double bias = style.bias * std::sqrt(uniform(rng)) * std::min(expected, 1 - expected);
  unsigned half_points = 0;
  for (const double score : {expected + bias, expected - bias}) {
    const double half_the_draws = style.draws * std::min(score, 1 - score);
    const double lot = uniform(rng);
    half_points += (lot < score - half_the_draws ? 1U : 0U) + (lot < score + half_the_draws ? 1U : 0U);
  }
  return half_points;
}

bool Scenario::has_evidence() const {
  return pairs * (design.format == Design::Format::round_robin ? design.players - 1 : design.rounds) >= 10;
}

Coverage coverage_in(const Scenario& scenario, int ratings, Rng& rng) {
  Coverage coverage;
  while (coverage.ratings < ratings) SimulatedEvent(scenario, rng).add_to(coverage);
  return coverage;
}

}  // namespace hnefatafl::test
