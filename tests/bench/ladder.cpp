// How true a ladder's ratings are, and how soon a newcomer has one. docs/performance.md gives the method.

#include "engine/match/pairing.h"
#include "engine/match/rating_fit.h"
#include "events/ladder/scale.h"
#include "tests/bench/bench.h"
#include "tests/support/simulated_ladder.h"

namespace hnefatafl::test {
namespace {

using Pairing = SimulatedLadder::Pairing;

constexpr std::uint32_t kBots = 12;
constexpr std::size_t kHouse = events::kHouseLevels;
constexpr std::uint32_t kPairsInRoundRobin = 100;
constexpr std::uint32_t kGames = kBots * (kBots - 1) * kPairsInRoundRobin;
constexpr std::uint32_t kGamesBeforeNewcomer = 3000;
constexpr double kWantedError = 50;
constexpr std::uint64_t kTrials = 100;

/// The bots lie evenly from the weakest to the strongest, in Elo over House-1.
struct Field {
  std::string_view name;
  double weakest = 0;
  double strongest = 0;

  double elo_at(double share) const { return std::lerp(weakest, strongest, share); }
  double elo_of(std::uint32_t bot) const { return elo_at(bot / (kBots - 1.0)); }
};

constexpr std::array kFields{Field{"House-1 to House-5", 0, events::house_elo(5)},
                             Field{"600 Elo", events::house_elo(2), events::house_elo(2) + 600}};

SimulatedLadder ladder_of(const Field& field, const Style& style, std::uint64_t seed) {
  SimulatedLadder ladder(style, seed);
  for (std::uint32_t bot = 0; bot < kBots; ++bot) ladder.add_bot(field.elo_of(bot), true);
  return ladder;
}

struct Order {
  int compared = 0;
  int reversed = 0;
};

void compare_with_round_robin(const SimulatedLadder& ladder, const Field& field, const Style& style, engine::Rng& rng,
                              Order& order) {
  std::vector<engine::HeadToHead> results;
  for (const auto& [first, second] : engine::round_robin(kBots)) {
    engine::HeadToHead& meeting = results.emplace_back(engine::HeadToHead{first, second, {}});
    while (meeting.results.pairs() < kPairsInRoundRobin)
      ++meeting.results.counts.at(play_pair(field.elo_of(first) - field.elo_of(second), style, rng));
  }
  const auto reference = fit_ratings(kBots, results);
  const auto ratings = ladder.ratings();
  for (std::size_t one = 0; one < kBots; ++one) {
    for (std::size_t other = 0; other < kBots; ++other) {
      if (reference[one]->elo - reference[one]->error.value() <=
          reference[other]->elo + reference[other]->error.value())
        continue;
      ++order.compared;
      if (ratings[kHouse + one]->elo <= ratings[kHouse + other]->elo) ++order.reversed;
    }
  }
}

void count_misses(const SimulatedLadder& ladder, Coverage& coverage) {
  const auto ratings = ladder.ratings();
  for (std::size_t bot = kHouse; bot < ratings.size(); ++bot) {
    ++coverage.ratings;
    if (!ratings[bot] || !ratings[bot]->error) continue;
    ++coverage.intervals;
    if (std::abs(ratings[bot]->elo - ladder.bots()[bot].elo) > *ratings[bot]->error) ++coverage.misses;
  }
}

void measure_ratings(Bench& bench) {
  constexpr std::array kLooks{200U, 1000U, kGames};
  double most_missed = 0;
  Order order;
  engine::Rng rng(1);
  for (const Field& field : kFields) {
    for (const Style& style : {kFewDraws, kManyDraws, kOneSided}) {
      std::array<Coverage, kLooks.size()> coverages{};
      double busy = 0;
      double with_house = 0;
      for (std::uint64_t seed = 1; seed <= kTrials; ++seed) {
        SimulatedLadder ladder = ladder_of(field, style, seed);
        for (std::size_t look = 0; look < kLooks.size(); ++look) {
          while (ladder.ladder().games_played < kLooks.at(look)) ladder.play_one(Pairing::real);
          count_misses(ladder, coverages.at(look));
        }
        compare_with_round_robin(ladder, field, style, rng, order);
        busy += ladder.share_spent_playing();
        for (std::size_t level = 0; level < kHouse; ++level) with_house += ladder.bots()[level].games;
      }
      fmt::print("{}, {}: playing {:.0f}% of the time, {:.0f}% of the games with the house; missed", field.name,
                 style.name, 100 * busy / kTrials, 100 * with_house / kTrials / kGames);
      for (std::size_t look = 0; const Coverage& coverage : coverages) {
        fmt::print(" {:.1f}% at {} games", coverage.percent_missed(), kLooks.at(look++));
        most_missed = std::max(most_missed, coverage.percent_missed());
      }
      fmt::print("\n");
    }
  }
  bench.at_most("most missed, %", most_missed, 8);
  bench.at_most(fmt::format("reversed, of {} orders that a round robin is sure of", order.compared), order.reversed, 0);
}

struct Effort {
  double own_games = 0;
  double all_games = 0;
};

Effort effort_to_rate_newcomers(const Field& field, const Style& style, Pairing pairing) {
  Effort effort;
  for (std::uint64_t seed = 1; seed <= kTrials; ++seed) {
    SimulatedLadder ladder = ladder_of(field, style, seed);
    while (ladder.ladder().games_played < kGamesBeforeNewcomer) ladder.play_one(pairing);
    const std::size_t newcomer = ladder.add_bot(field.elo_at((static_cast<double>(seed) - 0.5) / kTrials), false);
    const auto games = [&] { return ladder.bots()[newcomer].games; };
    for (bool is_rated = false; !is_rated;) {
      const std::uint32_t before = games();
      while (games() < before + 2) ladder.play_one(pairing);
      const auto rating = ladder.ratings()[newcomer];
      is_rated = rating && rating->error && *rating->error <= kWantedError;
    }
    effort.own_games += static_cast<double>(games()) / kTrials;
    effort.all_games += static_cast<double>(ladder.ladder().games_played - kGamesBeforeNewcomer) / kTrials;
  }
  return effort;
}

void measure_newcomers(Bench& bench) {
  for (const Field& field : kFields) {
    for (const Style& style : {kFewDraws, kOneSided}) {
      const Effort real = effort_to_rate_newcomers(field, style, Pairing::real);
      const Effort random = effort_to_rate_newcomers(field, style, Pairing::at_random);
      fmt::print("{}, {}: {:.0f} of its own games and {:.0f} of the ladder's; by lot {:.0f} and {:.0f}\n", field.name,
                 style.name, real.own_games, real.all_games, random.own_games, random.all_games);
      bench.at_most("  its own games over those by lot", real.own_games / random.own_games, 0.6);
      bench.at_most("  the ladder's games over those by lot", real.all_games / random.all_games, 0.6);
    }
  }
}

}  // namespace
}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {"--only"}, [](Bench& bench) {
    bench.run_parts({{"ratings", measure_ratings}, {"newcomers", measure_newcomers}});
  });
}
