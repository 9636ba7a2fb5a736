// What `report` takes for a player with 1,000 games, in a folder of 100,000 games and in one of a million.

#include "tests/bench/load/load.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

constexpr std::size_t kOwnGames = 1000;

/// The player's games are in ten tournaments, spread over the log.
void fill_folder(const std::string& folder, std::size_t games) {
  for (int seed = 1; seed <= 10; ++seed) {
    for (const auto& [player, count] : {std::pair("b", games - kOwnGames), std::pair("own", kOwnGames)}) {
      timed(fmt::format("hnefatafl tournament --engine a=random --engine {}=random --games {} --seed {} --data {}",
                        player, count / 10, seed, folder));
    }
  }
}

double seconds_for_report(const std::string& folder) {
  const Run run = timed("hnefatafl report --player own --json " + folder);
  if (std::cmp_not_equal(Json(run.result.out)["total"]["games"].integer(), kOwnGames))
    throw std::runtime_error("the report lacks games");
  return run.seconds;
}

}  // namespace

void measure_report(Bench& bench) {
  const Scratch scratch("build");
  fill_folder(scratch.path("small"), 100'000);
  fill_folder(scratch.path("large"), 1'000'000);
  std::vector<double> small;
  std::vector<double> large;
  for (int round = 0; round < 15; ++round) {
    small.push_back(seconds_for_report(scratch.path("small")));
    large.push_back(seconds_for_report(scratch.path("large")));
  }
  fmt::print("report: {:.3f} s among 100,000 games, and {:.3f} s among 1,000,000\n", median(small), median(large));
  bench.at_most("report s, 1,000,000 games over 100,000", median(large) / median(small), 1.5);
}

}  // namespace hnefatafl::test
