// Whether anybody loses on time while the server, the tournament command or a worker is stopped again and again.

#include <cmath>
#include <csignal>
#include <future>
#include <random>
#include <thread>

#include "tests/bench/fairness/fairness.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double kShortestPause = 0.5;
constexpr double kLongestPause = 15;

/// Stops the process at random moments until `play` gives its standings, which must have 1,000 games.
void judge_with_pauses(Bench& bench, std::string_view what, const Process& process, const std::function<Json()>& play) {
  auto standings = std::async(std::launch::async, play);
  std::mt19937 rng(1);
  std::uniform_real_distribution<double> share;
  int pauses = 0;
  double paused = 0;
  for (; standings.wait_for(Seconds(0.05 + share(rng) / 2)) == std::future_status::timeout; ++pauses) {
    const double length =
        pauses == 1 ? kLongestPause : kShortestPause * std::pow(kLongestPause / kShortestPause, share(rng));
    process.signal(SIGSTOP);
    std::this_thread::sleep_for(Seconds(length));
    process.signal(SIGCONT);
    paused += length;
  }
  const Json result = standings.get();
  if (result["gamesPlayed"].integer() != 1000 || pauses < 2)
    throw std::runtime_error("too little was tried: " + result.dump());
  const auto count = [&](const char* reason) {
    return result["endings"].has(reason) ? result["endings"][reason].number() : 0;
  };
  bench.at_most(fmt::format("{}, {} pauses of {:.0f} s in all: timeouts and forfeits", what, pauses, paused),
                count("timeout") + count("forfeit"), 0);
}

void pause_server(Bench& bench) {
  const Scratch scratch("build");
  const ServerProcess server("--data " + scratch.path("data"));
  Client organiser = newcomer(server.port);
  ok(organiser.post("Tournaments?name=Cup&gamesPerPair=1000&concurrency=10&timeControl=2%2B0.02&rated=true"));
  const auto bot = [&](std::string_view name) {
    return fmt::format(
        "exec hnefatafl bot --server {0} --name {1} --key-file {2} --engine random --tournament 1 --concurrency 2",
        server.url, name, scratch.path(name));
  };
  const Process first(bot("first"));
  const Process second(bot("second"));
  while (ok(organiser.get("Tournament?tournamentId=1&wait=0.05"))["entrants"].integer() < 2) continue;
  // Beside them, one player never moves.
  const std::string overrun = open_tournament(organiser, R"("house":[1],"timeControl":"2+0.02")");
  ok(organiser.post("StartTournament" + overrun));
  ok(organiser.post("StartTournament?tournamentId=1"));
  const auto await_end = [&organiser](const std::string& query) {
    for (;;) {
      Json standings = ok(organiser.get("Tournament" + query + "&wait=30"));
      if (standings["status"].text() == "finished") return standings;
    }
  };
  judge_with_pauses(bench, "the server", server, [&] { return await_end("?tournamentId=1"); });
  bench.at_least("timeouts of the player who overruns", await_end(overrun)["endings"]["timeout"].number(), 2);
}

void pause_runners(Bench& bench) {
  const std::string engines = " --engine 'a=" INSTANT_ENGINE "' --engine 'b=" INSTANT_ENGINE "'";
  const std::string match = "exec hnefatafl tournament --games 1000 --tc 2+0.02 --json" + engines;
  Process alone(match);
  judge_with_pauses(bench, "the tournament command", alone, [&] { return Json(alone.read_line()); });

  Process coordinator(match + " --concurrency 0 --listen 0");
  const Process worker("exec hnefatafl worker --connect " + wait_for_notice(coordinator, "listening on ") + engines);
  wait_for_notice(coordinator, "Worker 1 has joined");
  judge_with_pauses(bench, "a worker", worker, [&] { return Json(coordinator.read_line()); });
}

}  // namespace

void measure_pauses(Bench& bench) {
  pause_server(bench);
  pause_runners(bench);
}

}  // namespace hnefatafl::test
