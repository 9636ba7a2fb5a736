
#include <algorithm>
#include <cmath>
#include <set>

#include "engine/match/pairing.h"
#include "engine/match/rating_fit.h"
#include "engine/match/sprt.h"
#include "engine/util/rng.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

Approx to_two_places(double value) { return Approx(value).margin(0.0051); }

/// The half points of a pair between players `elo` apart. As in this game, an opening favours one side by much, so that
/// the two games are far from independent.
unsigned play_pair(double elo, Rng& rng) {
  const auto uniform = [&rng] { return static_cast<double>(rng.bits() >> 11) * 0x1p-53; };
  const double bias = 0.25 * uniform();
  unsigned half_points = 0;
  for (const double score : {score_at(elo) + bias, score_at(elo) - bias}) {
    const double draws = 0.6 * std::min(score, 1 - score);
    const double lot = uniform();
    half_points += (lot < score - draws / 2 ? 1U : 0U) + (lot < score + draws / 2 ? 1U : 0U);
  }
  return half_points;
}

Pentanomial play_match(double elo, int pairs, Rng& rng) {
  Pentanomial results;
  while (pairs-- > 0) ++results.counts.at(play_pair(elo, rng));
  return results;
}

/// The share of 2,000 tests that accept H1 at that true difference.
double share_accepted(const Sprt& sprt, double elo) {
  constexpr int kTests = 2000;
  Rng rng(1);
  int accepted = 0;
  for (int test = 0; test < kTests; ++test) {
    Pentanomial results;
    std::optional<Hypothesis> verdict;
    for (; !verdict; verdict = sprt.verdict(results)) ++results.counts.at(play_pair(elo, rng));
    if (verdict == Hypothesis::h1) ++accepted;
  }
  return static_cast<double>(accepted) / kTests;
}

}  // namespace

// The counts and the figures of these two tests are those that fastchess publishes in its own.
TEST_CASE("Elo, its error and the likelihood of superiority agree with fastchess") {
  const EloEstimate ahead = estimate_elo({{34, 54, 63, 64, 75}}).value();
  CHECK(ahead.elo == to_two_places(55.58));
  CHECK(ahead.error.value() == to_two_places(27.65));
  const EloEstimate behind = estimate_elo({{332, 433, 498, 333, 334}}).value();
  CHECK(behind.elo == to_two_places(-8.64));
  CHECK(behind.error.value() == to_two_places(10.33));
  CHECK(100 * behind.superiority == to_two_places(5.05));
  const EloEstimate long_match = estimate_elo({{7895, 8757, 5685, 568, 9999}}).value();
  CHECK(long_match.elo == to_two_places(-21.04));
  CHECK(long_match.error.value() == to_two_places(2.95));
}

TEST_CASE("the SPRT's log-likelihood ratio agrees with fastchess") {
  CHECK(Sprt{0.5, 2.5}.llr({{223, 9863, 21279, 10037, 246}}) == to_two_places(-3.07));
  CHECK(Sprt{0, 2}.llr({{871, 26175, 55983, 26678, 821}}) == to_two_places(-4.98));
  CHECK(Sprt{0, 2}.upper_bound() == to_two_places(2.94));
  CHECK(Sprt{0, 2}.lower_bound() == to_two_places(-2.94));
}

TEST_CASE("a clean sweep has a finite Elo, and pairs that all tie have no error") {
  CHECK_FALSE(estimate_elo({}));
  CHECK(estimate_elo({{0, 0, 0, 0, 9}}).value().elo == to_two_places(400 * std::log10(19)));
  CHECK(estimate_elo({{9, 0, 0, 0, 0}}).value().elo == to_two_places(-400 * std::log10(19)));
  CHECK_FALSE(estimate_elo({{0, 0, 9, 0, 0}}).value().error);
}

TEST_CASE("in simulation, the SPRT errs no more often than alpha and beta") {
  const Sprt sprt{0, 40, 0.05, 0.1};
  const auto margin = [](double rng) { return 2 * std::sqrt(rng * (1 - rng) / 2000); };
  const double false_positives = share_accepted(sprt, sprt.elo0);
  CHECK(false_positives <= sprt.alpha + margin(sprt.alpha));
  CHECK(false_positives >= sprt.alpha / 2);
  CHECK(1 - share_accepted(sprt, sprt.elo1) <= sprt.beta + margin(sprt.beta));
}

TEST_CASE("in simulation, the 95% intervals hold the true ratings 95 times in 100") {
  const std::vector<double> truth{-80, -10, 30, 60};
  Rng rng(2);
  int match_held = 0;
  int fit_held = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const EloEstimate match = estimate_elo(play_match(50, 200, rng)).value();
    if (std::abs(match.elo - 50) <= match.error.value()) ++match_held;
    std::vector<HeadToHead> results;
    for (const auto& [a, b] : round_robin(4)) results.push_back({a, b, play_match(truth[a] - truth[b], 100, rng)});
    for (std::size_t player = 0; const auto& rating : fit_ratings(4, results)) {
      if (std::abs(rating.value().elo - truth[player++]) <= rating.value().error.value()) ++fit_held;
    }
  }
  CHECK(match_held == Approx(950).margin(20));
  CHECK(fit_held == Approx(3800).margin(60));
}

TEST_CASE("the joint fit rates players who never met, and copes with sweeps and idlers") {
  const Pentanomial three_to_one{{0, 0, 50, 0, 50}};
  const double step = 400 * std::log10(3);
  const auto chain = fit_ratings(4, std::vector<HeadToHead>{{0, 1, three_to_one}, {1, 2, three_to_one}});
  CHECK(chain[0].value().elo == to_two_places(step));
  CHECK(chain[1].value().elo == to_two_places(0));
  CHECK(chain[2].value().elo == to_two_places(-step));
  CHECK_FALSE(chain[3]);

  const Pentanomial sweep{{0, 0, 0, 0, 9}};
  const auto swept = fit_ratings(3, std::vector<HeadToHead>{{0, 1, sweep}, {1, 2, sweep}});
  CHECK(swept[0].value().elo == to_two_places(400 * std::log10(19)));
}

TEST_CASE("a round robin has every two players meet once") {
  for (std::uint32_t players = 2; players < 20; ++players) {
    const std::vector<Pairing> pairings = round_robin(players);
    CHECK(pairings.size() == players * (players - 1) / 2);
    CHECK(std::set(pairings.begin(), pairings.end()).size() == pairings.size());
    CHECK(std::ranges::all_of(pairings, [=](Pairing two) { return two.first < two.second && two.second < players; }));
  }
}

TEST_CASE("a Swiss round avoids a rematch if it can") {
  const auto round_after = [](const std::set<Pairing>& met) {
    return swiss_round({0, 1, 2, 3}, [&met](auto a, auto b) { return met.contains(std::minmax(a, b)); });
  };
  using Order = std::vector<std::uint32_t>;
  CHECK(round_after({}) == Order{0, 1, 2, 3});
  CHECK(round_after({{2, 3}}) == Order{0, 2, 1, 3});
  CHECK(round_after({{0, 1}, {0, 2}, {0, 3}}) == Order{0, 1, 2, 3});
}

}  // namespace hnefatafl::test
