// The delay of an ordinary player's moves, on a quiet server and beside each load.

#include <csignal>
#include <future>
#include <set>
#include <thread>

#include "tests/bench/fairness/fairness.h"
#include "tests/support/played_log.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;
using Micros = std::chrono::duration<double, std::micro>;

constexpr auto kPace = 4ms;
constexpr auto kSpell = 4s;

/// Two players from the queue, who play the sample games at a steady pace.
class Bystanders {
 public:
  explicit Bystanders(std::uint16_t port) : players_{newcomer(port), newcomer(port)} {}

  /// Plays for a spell. A game that is lost on time throws, since its next move is refused.
  double p99_micros() {
    std::vector<double> delays;
    for (const auto end = Stopwatch::now() + kSpell; Stopwatch::now() < end;) {
      ok(players_[0].post("Queue?wantSide=attackers&wantOpponent=ai"));
      ok(players_[1].post("Queue?wantSide=defenders&wantOpponent=ai"));
      for (std::size_t ply = 0; const std::string& move : samples_[games_++ % samples_.size()]) {
        const auto sent = Stopwatch::now();
        const HttpReply reply = players_.at(ply++ % 2).move(move);
        // Coordinated omission: a long delay also counts for the moves that it has kept from being sent.
        for (Micros delay = Stopwatch::now() - sent; delay > 0us; delay -= kPace) delays.push_back(delay.count());
        ok(reply);
        std::this_thread::sleep_until(sent + kPace);
      }
    }
    std::ranges::sort(delays);
    return delays[delays.size() * 99 / 100];
  }

 private:
  std::array<Client, 2> players_;
  std::vector<std::vector<std::string>> samples_ = sample_games();
  std::size_t games_ = 0;
};

void require_every_route(std::uint16_t port, const std::vector<Load>& loads) {
  std::set<std::string> used;
  for (const Load& load : loads) used.insert(load.routes.begin(), load.routes.end());
  for (const Json& route : ok(Client(port).get("Docs"))["endpoints"].items()) {
    const std::string path = route["path"].text();
    if (!used.contains(path.substr(path.rfind('/') + 1))) throw std::runtime_error("no load uses " + path);
  }
}

/// Gives the median p99 of three spells, and how many rounds the load got through.
std::pair<double, int> beside(const Round& round, Bystanders& bystanders) {
  const std::stop_source stop;
  auto rounds = std::async(std::launch::async, [&] {
    int count = 0;
    for (; !stop.stop_requested(); ++count) round();
    return count;
  });
  try {
    const double p99 = median({bystanders.p99_micros(), bystanders.p99_micros(), bystanders.p99_micros()});
    stop.request_stop();
    return {p99, rounds.get()};
  } catch (...) {
    stop.request_stop();
    throw;
  }
}

void fill(const std::string& folder, const std::optional<std::string>& given) {
  const std::string command =
      given ? fmt::format("cp -r '{}' {}", *given, folder)
            : "hnefatafl tournament --engine a=random --engine b=random --games 1000000 --seed 1 --data " + folder;
  if (const auto result = Process(command + " && sync").wait(); result.status != 0)
    throw std::runtime_error(result.err);
}

}  // namespace

void measure_bystander(Bench& bench) {
  // Not in /tmp, which may be memory, where a sync costs nothing.
  const Scratch scratch("build");
  fill(scratch.path("data"), bench.option("--data"));
  const std::string options = "--max-memory 512M --move-timeout 2 --house-wait off --data " + scratch.path("data");
  std::vector<Load> loads;
  {
    const ServerProcess server(options);
    const auto games = ok(Client(server.port).get("Tournament?tournamentId=1"))["gamesPlayed"].integer();
    fmt::print("the folder has {} games\n", games);
    loads = loads_on(static_cast<std::size_t>(games));
    require_every_route(server.port, loads);
  }
  std::vector<double> quiet;
  std::vector<std::pair<std::string, double>> loaded;
  for (const Load& load : loads) {
    if (bench.option("--load").value_or(load.name) != load.name) continue;
    ServerProcess server(options);
    Bystanders bystanders(server.port);
    quiet.push_back(bystanders.p99_micros());
    const auto [p99, rounds] = beside(load.prepare(server.port), bystanders);
    loaded.emplace_back(load.name, p99);
    server.signal(SIGTERM);
    server.wait();
    fmt::print("p99 of a move: {:.0f} us when quiet, {:.0f} beside {} rounds of {}\n", quiet.back(), p99, rounds,
               load.name);
  }
  if (quiet.empty()) throw std::invalid_argument("there is no load of that name");
  // One slow sync in a quiet spell must not flatter the load that follows it.
  for (const auto& [name, p99] : loaded)
    bench.at_most(fmt::format("p99 beside {} over the median when quiet", name), p99 / median(quiet), 10);
}

}  // namespace hnefatafl::test
