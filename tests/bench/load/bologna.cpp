// Plies a second with instant Bologna bots: in the tournament command, and on their own referee.

#include "tests/bench/load/load.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

/// Over the whole command, so with the start of two processes for each game.
double tournament_rate(int concurrency) {
  constexpr std::size_t kGames = 400;
  const Scratch scratch("build");
  const Run run = timed(fmt::format(
      "hnefatafl tournament --variant ashton --engine 'a={0}' --protocol bologna --engine 'b={0}' --protocol bologna "
      "--movetime 1000 --games {1} --concurrency {2} --json --data {3}",
      INSTANT_BOLOGNA_BOT, kGames, concurrency, scratch.path()));
  const Json standings(run.result.out);
  check_standings(standings, kGames);
  if (standings["endings"].has("engine_failure")) throw std::runtime_error("a bot failed: " + run.result.err);
  return static_cast<double>(verified_moves(scratch.path())) / run.seconds;
}

/// Over one game's moves alone. The referee writes its logs where it runs.
double referee_rate(const std::string& referee) {
  const Scratch scratch("build");
  const Process server(fmt::format("cd {}; exec {} > output 2>&1", scratch.path(), referee));
  const Process black(fmt::format("exec {} BLACK 60 127.0.0.1", INSTANT_BOLOGNA_BOT));
  const auto figures = words_of(timed(fmt::format("{} WHITE 60 127.0.0.1", INSTANT_BOLOGNA_BOT)).result.out);
  if (figures.size() != 2) throw std::runtime_error("the referee did not finish its game");
  return std::stod(figures[0]) / std::stod(figures[1]);
}

}  // namespace

void measure_bologna(Bench& bench) {
  std::map<int, std::vector<double>> rates;
  for (int round = 0; round < kRounds; ++round) {
    for (const int concurrency : {1, 2}) rates[concurrency].push_back(tournament_rate(concurrency));
  }
  for (const auto& [concurrency, each] : rates)
    fmt::print("instant Bologna bots, {} at once: {:.0f} plies a second\n", concurrency, median(each));
  const auto referee = bench.peer("--referee");
  if (!referee) return;
  const double theirs = referee_rate(*referee);
  fmt::print("on the referee: {:.2f} plies a second\n", theirs);
  bench.at_least("plies of one game at a time over the referee's", median(rates[1]) / theirs, 1000);
}

}  // namespace hnefatafl::test
