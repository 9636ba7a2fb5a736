// Measures the routes that play, a crowded server, a ladder, the tournament command and long logs.
// docs/performance.md gives the method.
// Usage: load_bench [--only PART] [--seconds S] [--release PATH] [--fastchess PATH --chess-engine PATH]
//                   [--referee COMMAND]

#include <filesystem>

#include "tests/bench/load/load.h"
#include "tests/support/process.h"

namespace hnefatafl::test {

std::string setup_for(const std::string& program) {
  return fmt::format("PATH='{}':$PATH", std::filesystem::absolute(program).parent_path().string());
}

Run timed(const std::string& command, const std::string& setup) {
  const auto start = Stopwatch::now();
  Process::Result result = Process(fmt::format("set -o pipefail\n{}\nexec {}", setup, command)).wait();
  if (result.status != 0) throw std::runtime_error(fmt::format("{} failed: {}", command, result.err));
  return {seconds_since(start), std::move(result)};
}

std::size_t verified_moves(const std::string& source) {
  const auto result = Process("hnefatafl verify " + source).wait();
  if (result.status != 0) throw std::runtime_error(result.err);
  return std::stoul(words_of(result.out).at(5));
}

void check_standings(const Json& tournament, std::size_t games_played) {
  std::map<std::string, std::int64_t> sums;
  for (const Json& row : tournament["standings"].items()) {
    for (const char* key : {"wins", "losses", "draws"}) sums[key] += row[key].integer();
  }
  const auto games = static_cast<std::int64_t>(games_played);
  if (tournament["gamesPlayed"].integer() != games || sums["wins"] != sums["losses"] ||
      2 * sums["wins"] + sums["draws"] != 2 * games)
    throw std::runtime_error(fmt::format("{} games were played, but the standings are {}", games, tournament.dump()));
}

}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {"--only", "--seconds", "--fastchess", "--chess-engine", "--release", "--referee"},
                    [](Bench& bench) {
                      // Growth and long logs come first, since a child's peak memory starts from this process's.
                      bench.run_parts({{"growth", measure_growth},
                                       {"long-logs", measure_long_logs},
                                       {"report", measure_report},
                                       {"routes-with-data", measure_routes_with_data},
                                       {"routes", measure_routes},
                                       {"crowd", measure_crowd},
                                       {"ladder", measure_ladder},
                                       {"ladder-growth", measure_ladder_growth},
                                       {"tournaments", measure_tournaments},
                                       {"bologna", measure_bologna}});
                    });
}
