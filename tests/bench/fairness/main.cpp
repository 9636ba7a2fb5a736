// Measures what one user, or a pause of the machine, can cost the others. docs/performance.md gives the method.
// Usage: fairness_bench [--only PART] [--load NAME] [--data DIR]

#include <csignal>

#include "events/support/random.h"
#include "tests/bench/fairness/fairness.h"
#include "tests/bench/load/traffic.h"
#include "tests/support/process.h"

namespace hnefatafl::test {
namespace {

constexpr std::size_t kConnections = 64;

std::string registration() { return fmt::format(R"({{"displayName":"{}"}})", events::random_hex(12)); }

/// From asking for a game until the first move of House-5: the median of nine.
double seconds_for_house_move(std::uint16_t port) {
  Client player = newcomer(port);
  std::vector<double> seconds;
  while (seconds.size() < 9) {
    const auto start = Stopwatch::now();
    ok(player.post("Queue?level=5&wantSide=defenders"));
    while (!ok(player.get("Game?wait=30"))["isYourTurn"].boolean()) continue;
    seconds.push_back(seconds_since(start));
    ok(player.post("Resign"));
  }
  return median(seconds);
}

}  // namespace

Client newcomer(std::uint16_t port) {
  return Client(port, ok(Client(port).post("Register", registration()))["apiKey"].text());
}

std::vector<std::string> newcomers(std::uint16_t port, std::size_t count) {
  std::vector<std::string> keys;
  std::size_t sent = 0;
  run_traffic(port, kConnections, [&](std::size_t /*connection*/, std::string_view reply) {
    if (!reply.empty()) keys.push_back(Json(reply)["apiKey"].text());
    return sent++ < count ? api_request("POST", "Register", "", registration()) : "";
  });
  return keys;
}

void queue_in_vain(std::uint16_t port, const std::vector<std::string>& keys) {
  auto next = keys.begin();
  run_traffic(port, kConnections, [&](std::size_t /*connection*/, std::string_view /*reply*/) {
    return next == keys.end() ? "" : api_request("POST", "Queue?wantOpponent=human", *next++);
  });
}

std::string open_tournament(Client& creator, std::string_view rules) {
  const Json created = ok(creator.post("Tournaments", fmt::format(R"({{"name":"Load",{}}})", rules)));
  std::string query = fmt::format("?tournamentId={}", created["tournamentId"].integer());
  ok(creator.post("JoinTournament" + query));
  return query;
}

void measure_house(Bench& bench) {
  const ServerProcess server;
  const double idle = seconds_for_house_move(server.port);
  const Round busy = keep_the_house_busy(server.port);
  const double loaded = seconds_for_house_move(server.port);
  busy();
  fmt::print("House-5's move: {:.3f} s when idle, {:.3f} s beside the house's tournament\n", idle, loaded);
  bench.at_most("House-5's time beside the tournament over that when idle", loaded / idle, 3);
}

void measure_matching(Bench& bench) {
  constexpr std::size_t kTimed = 5'000;
  const auto seconds_to_join = [](std::size_t waiting) {
    const ServerProcess server;
    queue_in_vain(server.port, newcomers(server.port, waiting));
    const auto keys = newcomers(server.port, kTimed);
    const auto start = Stopwatch::now();
    queue_in_vain(server.port, keys);
    return seconds_since(start);
  };
  std::vector<double> ratios;
  while (ratios.size() < 5) ratios.push_back(seconds_to_join(40'000) / seconds_to_join(10'000));
  bench.at_most("time to join a queue of 40,000 over one of 10,000", median(ratios), 1.5);
}

void measure_memory_limit(Bench& bench) {
  const auto measure = [&bench](std::string_view what, std::size_t mebibytes, Round (*prepare)(std::uint16_t)) {
    ServerProcess server(fmt::format("--max-memory {}M", mebibytes));
    const Round round = prepare(server.port);
    for (const auto start = Stopwatch::now(); seconds_since(start) < 20;) round();
    const bool is_full = !ok(fetch(server.port, "/healthz"))["takesNewGames"].boolean();
    server.signal(SIGTERM);
    const auto peak = static_cast<double>(server.wait().peak_bytes) / (1 << 20);
    fmt::print("{}: {:.0f} MiB at most, and {} at the end\n", what, peak, is_full ? "full" : "not full");
    bench.at_most(fmt::format("{} over --max-memory {}M", what, mebibytes), peak / static_cast<double>(mebibytes), 1.1);
  };
  measure("unread replies", 512, hoard_replies);
  measure("unread replies", 64, hoard_replies);
  measure("forfeits", 128, forfeit_a_million);
}

}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {"--only", "--load", "--data"}, [](Bench& bench) {
    // Memory comes first, since a child's peak starts from this process's.
    bench.run_parts({{"memory", measure_memory_limit},
                     {"matching", measure_matching},
                     {"house", measure_house},
                     {"pauses", measure_pauses},
                     {"bystander", measure_bystander}});
  });
}
