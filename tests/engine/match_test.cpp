
#include <algorithm>
#include <cmath>
#include <set>

#include "engine/match/pairing.h"
#include "engine/match/rating_fit.h"
#include "engine/match/sprt.h"
#include "engine/util/rng.h"
#include "tests/support/catch.h"
#include "tests/support/simulated_results.h"

namespace hnefatafl::test {
namespace {

using namespace engine;

Approx to_two_places(double value) { return Approx(value).margin(0.0051); }

/// The share of 2,000 tests that accept H1 at that true difference.
double share_accepted(const Sprt& sprt, double elo) {
  constexpr int kTests = 2000;
  Rng rng(1);
  int accepted = 0;
  for (int test = 0; test < kTests; ++test) {
    Pentanomial results;
    std::optional<Hypothesis> verdict;
    for (; !verdict; verdict = sprt.verdict(results)) ++results.counts.at(play_pair(elo, kOneSided, rng));
    if (verdict == Hypothesis::h1) ++accepted;
  }
  return static_cast<double>(accepted) / kTests;
}

}  // namespace

// The counts and the figures of these two tests are those that fastchess publishes in its own. Its intervals are normal
// approximations to ours.
TEST_CASE("Elo, its error and the likelihood of superiority agree with fastchess") {
  const EloEstimate ahead = estimate_elo({{34, 54, 63, 64, 75}}).value();
  CHECK(ahead.elo == to_two_places(55.58));
  CHECK(ahead.error.value() == Approx(27.65).epsilon(0.005));
  const EloEstimate behind = estimate_elo({{332, 433, 498, 333, 334}}).value();
  CHECK(behind.elo == to_two_places(-8.64));
  CHECK(behind.error.value() == Approx(10.33).epsilon(0.005));
  CHECK(100 * behind.superiority == Approx(5.05).epsilon(0.005));
  const EloEstimate long_match = estimate_elo({{7895, 8757, 5685, 568, 9999}}).value();
  CHECK(long_match.elo == to_two_places(-21.04));
  CHECK(long_match.error.value() == to_two_places(2.95));
}

TEST_CASE("the SPRT's log-likelihood ratio agrees with fastchess") {
  CHECK(Sprt{0.5, 2.5}.llr({{223, 9863, 21279, 10037, 246}}) == to_two_places(-3.07));
  CHECK(Sprt{0, 2}.llr({{871, 26175, 55983, 26678, 821}}) == to_two_places(-4.98));
  const auto normalized = [](double elo0, double elo1) { return Sprt{elo0, elo1, 0.05, 0.05, EloModel::normalized}; };
  CHECK(normalized(0, 2).llr({{365, 16618, 36229, 16974, 390}}) == to_two_places(2.25));
  CHECK(normalized(-1.75, 0.25).llr({{127, 4883, 10712, 5150, 104}}) == to_two_places(3.01));
  CHECK(normalized(0, 5).llr({{0, 0, 0, 0, 5550}}) == Approx(111.82).epsilon(0.01));
  CHECK(Sprt{0, 2}.upper_bound() == to_two_places(2.94));
  CHECK(Sprt{0, 2}.lower_bound() == to_two_places(-2.94));
}

TEST_CASE("in normalised Elo, the ratio leans to the side of the score, for any counts and up to the widest bounds") {
  Rng rng(4);
  for (int trial = 0; trial < 3000; ++trial) {
    Pentanomial results;
    for (std::uint32_t& count : results.counts) count = rng.pick(std::array{0U, 0U, 0U, 1U, 7U, 300U, 100'000U});
    if (results.pairs() == 0 || results.score() == 0.5) continue;
    const double bound = rng.pick(std::array{2, 30, Sprt::kLargestNormalizedElo});
    const double llr = Sprt{-bound, bound, 0.05, 0.05, EloModel::normalized}.llr(results);
    CAPTURE(results.counts, bound);
    REQUIRE(std::isfinite(llr));
    if (std::abs(llr) > 1) REQUIRE((llr > 0) == (results.score() > 0.5));
  }
}

TEST_CASE("a clean sweep has a finite Elo above any other score, and pairs that are all alike have no error") {
  CHECK_FALSE(estimate_elo({}));
  CHECK(estimate_elo({{0, 0, 0, 1, 9}}).value().elo == to_two_places(400 * std::log10(39)));
  const EloEstimate sweep = estimate_elo({{0, 0, 0, 0, 10}}).value();
  CHECK(sweep.elo == to_two_places(400 * std::log10(79)));
  CHECK(sweep.superiority > 0.999);
  CHECK_FALSE(sweep.error);
  CHECK(estimate_elo({{10, 0, 0, 0, 0}}).value().elo == to_two_places(-sweep.elo));
  CHECK_FALSE(estimate_elo({{0, 0, 9, 0, 0}}).value().error);
  CHECK(estimate_elo({{0, 0, 9, 0, 0}}).value().superiority == to_two_places(0.5));
  CHECK(estimate_elo({{0, 0, 0, 1, 0}}).value().superiority == to_two_places(0.81));
}

TEST_CASE("Elo never falls as points rise") {
  Rng rng(3);
  for (int trial = 0; trial < 300; ++trial) {
    const auto players = static_cast<std::uint32_t>(2 + rng.below(5));
    const double gap = 150.0 * static_cast<double>(rng.below(8));
    std::vector<HeadToHead> results;
    for (const auto& [a, b] : round_robin(players)) {
      if (a > 0 && rng.one_in(2)) continue;
      Pentanomial& pairs = results.emplace_back(HeadToHead{a, b, {}}).results;
      for (std::size_t left = 1 + rng.below(3); left > 0; --left)
        ++pairs.counts.at(play_pair(gap * (b - a), kManyDraws, rng));
    }
    // One meeting is raised half a point at a time, up to a sweep.
    HeadToHead& raised = results[rng.below(results.size())];
    for (std::size_t score = 0; score < 4; ++score) {
      while (raised.results.counts.at(score) > 0) {
        const auto before = fit_ratings(players, results);
        --raised.results.counts.at(score);
        ++raised.results.counts.at(score + 1);
        const auto after = fit_ratings(players, results);
        REQUIRE(after[raised.first].value().elo > before[raised.first].value().elo);
        REQUIRE(after[raised.second].value().elo < before[raised.second].value().elo);
      }
    }
  }
}

TEST_CASE("in simulation, the SPRT errs no more often than alpha and beta") {
  const Sprt sprt{0, 40, 0.05, 0.1};
  const auto margin = [](double rng) { return 2 * std::sqrt(rng * (1 - rng) / 2000); };
  const double false_positives = share_accepted(sprt, sprt.elo0);
  CHECK(false_positives <= sprt.alpha + margin(sprt.alpha));
  CHECK(false_positives >= sprt.alpha / 2);
  CHECK(1 - share_accepted(sprt, sprt.elo1) <= sprt.beta + margin(sprt.beta));
}

// tests/bench/intervals.cpp has many more scenarios.
TEST_CASE("in simulation, the 95% intervals miss from 2% to 8% of the time, or less with little evidence") {
  const std::vector<Scenario> scenarios{{kMatch, kFewDraws, 5, 300},         {kMatch, kManyDraws, 100, 0},
                                        {kSmallRoundRobin, kOneSided, 1, 0}, {kSmallRoundRobin, kMixed, 100, 300},
                                        {kLargeRoundRobin, kFewDraws, 1, 0}, {kGauntlet, kManyDraws, 2, 300},
                                        {kGauntlet, kFewDraws, 20, 0},       {kSwiss, kFewDraws, 1, 0},
                                        {kSwiss, kManyDraws, 1, 300},        {kSmallSwiss, kOneSided, 100, 0}};
  Rng rng(2);
  for (const Scenario& scenario : scenarios) {
    CAPTURE(scenario.design.name, scenario.style.name, scenario.pairs, scenario.range);
    const Coverage coverage = coverage_in(scenario, 3000, rng);
    CHECK(coverage.percent_missed() <= 8);
    CHECK(coverage.percent_missed() >= (scenario.has_evidence() ? 2 : 0));
    CHECK(coverage.percent_blank() < 25);
  }
}

TEST_CASE("the joint fit rates players who never met, and copes with sweeps, idlers and separate groups") {
  const Pentanomial three_to_one{{0, 0, 50, 0, 50}};
  const double step = 400 * std::log10(75.125 / 25.125);
  const auto chain = fit_ratings(4, std::vector<HeadToHead>{{0, 1, three_to_one}, {1, 2, three_to_one}});
  CHECK(chain[0].value().elo == to_two_places(step));
  CHECK(chain[1].value().elo == to_two_places(0));
  CHECK(chain[2].value().elo == to_two_places(-step));
  CHECK(chain[0].value().error);
  CHECK_FALSE(chain[3]);

  const Pentanomial sweep{{0, 0, 0, 0, 9}};
  const auto swept = fit_ratings(3, std::vector<HeadToHead>{{0, 1, sweep}, {1, 2, sweep}});
  CHECK(swept[0].value().elo == to_two_places(400 * std::log10(73)));
  CHECK_FALSE(swept[0].value().error);

  CHECK_FALSE(fit_ratings(4, std::vector<HeadToHead>{{0, 1, three_to_one}, {2, 3, three_to_one}})[0].value().error);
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
