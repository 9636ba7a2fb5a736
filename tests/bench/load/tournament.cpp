// Load on the tournament command: its plies a second, and how its cost grows.

#include "tests/bench/load/load.h"
#include "tests/bench/load/traffic.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

/// The same games twice: in memory, and with a journal for `verify` to read.
struct Twins {
  Twins(std::string_view engine, std::size_t games)
      : command(fmt::format(
            "hnefatafl tournament --engine 'a={0}' --engine 'b={0}' --games {1} --concurrency 2 --seed 1 --json",
            engine, games)) {
    // Not in /tmp, which may be memory, where a sync costs nothing.
    const Scratch scratch("build");
    in_memory = timed(command);
    on_disk = timed(command + " --data " + scratch.path());
    if (in_memory.result.out != on_disk.result.out) throw std::runtime_error("one seed gave two results");
    check_standings(Json(on_disk.result.out), games);
    plies = static_cast<double>(verified_moves(scratch.path()));
  }

  std::string command;
  Run in_memory;
  Run on_disk;
  double plies = 0;
};

double fastchess_rate(const std::string& program, const std::string& engine) {
  const Scratch scratch("build");
  const Run run = timed(fmt::format(
      "env -C {0} '{1}' -engine cmd='{2}' name=a -engine cmd='{2}' name=b -each tc=10+0.1 -rounds 50 -repeat "
      "-concurrency 2 -pgnout file=games.pgn notation=uci",
      scratch.path(), std::filesystem::absolute(program).string(), std::filesystem::absolute(engine).string()));
  const std::string record = read_file(scratch.path("games.pgn"));
  std::size_t plies = 0;
  for (std::string_view rest = record; const auto count = take_number_after(rest, "[PlyCount \"");) plies += *count;
  if (plies == 0) throw std::runtime_error("fastchess played no move");
  return static_cast<double>(plies) / run.seconds;
}

}  // namespace

void measure_tournaments(Bench& bench) {
  const auto fastchess = bench.peer("--fastchess");
  const auto chess_engine = bench.peer("--chess-engine");
  std::map<std::string, std::vector<double>> rates;
  for (int round = 0; round < kRounds; ++round) {
    rates["baseline"].push_back(baseline_rate(bench));
    const Twins random("random", 20'000);
    rates["random"].push_back(random.plies / random.in_memory.seconds);
    rates["random with --data"].push_back(random.plies / random.on_disk.seconds);
    const Twins instant(INSTANT_ENGINE, 1'000);
    rates["instant"].push_back(instant.plies / instant.in_memory.seconds);
    rates["instant with --data"].push_back(instant.plies / instant.on_disk.seconds);
    if (fastchess && chess_engine) rates["fastchess"].push_back(fastchess_rate(*fastchess, *chess_engine));
  }
  for (const auto& [name, each] : rates) fmt::print("{}: {:.0f} a second\n", name, median(each));
  bench.at_least("plies of random players over the baseline", median(rates["random"]) / median(rates["baseline"]), 8);
  if (!rates.contains("fastchess")) return;
  bench.at_least("plies of instant engines, with --data, over fastchess's",
                 median(rates["instant with --data"]) / median(rates["fastchess"]), 2);
}

void measure_growth(Bench& bench) {
  struct Costs {
    std::size_t games;
    std::vector<double> seconds{};
    std::vector<double> megabytes{};
  };
  Costs small{10'000};
  Costs large{100'000};
  for (int round = 0; round < kRounds; ++round) {
    for (Costs* costs : {&small, &large}) {
      // The small runs are timed over as many games in all, so that both sizes meet the same noise.
      const std::size_t runs = large.games / costs->games;
      const Twins twins("random", costs->games);
      const Run& run = twins.in_memory;
      double seconds = run.seconds;
      for (std::size_t again = 1; again < runs; ++again) seconds += timed(twins.command).seconds;
      costs->seconds.push_back(seconds / static_cast<double>(runs));
      costs->megabytes.push_back(static_cast<double>(run.result.peak_bytes) / 1e6);
    }
  }
  for (const Costs* costs : {&small, &large})
    fmt::print("{} random games: {:.2f} s, {:.0f} MB\n", costs->games, median(costs->seconds),
               median(costs->megabytes));
  bench.at_most("time, 100,000 games over 10,000", median(large.seconds) / median(small.seconds), 11);
  bench.at_most("peak memory, 100,000 games over 10,000", median(large.megabytes) / median(small.megabytes), 11);
}

}  // namespace hnefatafl::test
