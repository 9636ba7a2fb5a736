// Load on a server: the rates of Game, Move and Moves, and a move's delay in a crowd.

#include <fmt/compile.h>

#include <deque>

#include "tests/bench/load/load.h"
#include "tests/bench/load/traffic.h"
#include "tests/support/client.h"
#include "tests/support/played_log.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

constexpr std::size_t kConnections = 64;
constexpr std::size_t kBatch = 256;
constexpr std::size_t kMidGame = 60;

/// Two players in a tournament that never runs out, whose games are the sample games in turn.
class Duel {
 public:
  /// Only samples longer than `fewest_plies` are played.
  Duel(const ServerProcess& server, std::size_t games_at_once, std::size_t fewest_plies = 0)
      : server_(server), samples_(sample_games()), client_(server.port) {
    std::erase_if(samples_, [fewest_plies](const auto& moves) { return moves.size() <= fewest_plies; });
    const auto latest = ok(client_.get("Games?limit=1"))["games"].items();
    first_game_ = latest.empty() ? 1 : static_cast<std::size_t>(latest[0]["gameId"].integer()) + 1;
    std::array players{Client::registered(server.port, fmt::format("a{}", first_game_)),
                       Client::registered(server.port, fmt::format("b{}", first_game_))};
    const std::string rules = fmt::format(
        R"({{"name":"Duel","gamesPerPair":1000000,"concurrency":{},"randomPlies":0,"timeControl":"3600+1"}})",
        games_at_once);
    query_ = fmt::format("?tournamentId={}", ok(players[0].post("Tournaments", rules))["tournamentId"].integer());
    for (Client& player : players) {
      ok(player.post("JoinTournament" + query_));
      keys_.push_back(player.key());
    }
    ok(players[0].post("StartTournament" + query_));
  }

  std::uint16_t port() const { return server_.port; }
  std::size_t first_game() const { return first_game_; }
  std::size_t moves_sent() const { return moves_sent_; }
  const std::string& key(std::size_t player) const { return keys_.at(player); }
  /// Requires that no other duel has started a game since this one began.
  const std::string& key_of_mover(std::size_t game, std::size_t ply) const {
    return key((game - first_game_ + ply) % 2);
  }
  bool is_last(std::size_t game, std::size_t ply) const { return ply + 1 == samples_[game % samples_.size()].size(); }

  /// The body of a move, which is counted as played.
  std::string move(std::size_t game, std::size_t ply) {
    ++moves_sent_;
    if (is_last(game, ply)) ++games_over_;
    return fmt::format(FMT_COMPILE(R"({{"gameId":{},"ply":{},"move":"{}"}})"), game, ply,
                       samples_[game % samples_.size()].at(ply));
  }

  void check_standings() { test::check_standings(ok(client_.get("Tournament" + query_)), games_over_); }

  void check(std::size_t other_moves = 0) {
    check_standings();
    if (verified_moves(server_.url) != moves_sent_ + other_moves) throw std::runtime_error("the log lacks some moves");
  }

 private:
  const ServerProcess& server_;
  std::vector<std::vector<std::string>> samples_;
  Client client_;
  std::vector<std::string> keys_;
  std::string query_;
  std::size_t first_game_ = 0;
  std::size_t moves_sent_ = 0;
  std::size_t games_over_ = 0;
};

/// Each connection plays whole games with Move, one after another, while `goes_on`.
void play_singly(Duel& duel, std::size_t connections, const std::function<bool()>& goes_on) {
  std::size_t next_game = duel.first_game();
  std::vector<std::pair<std::size_t, std::size_t>> places(connections);
  run_traffic(duel.port(), connections, [&](std::size_t connection, std::string_view /*body*/) -> std::string {
    if (!goes_on()) return {};
    auto& [game, ply] = places[connection];
    if (game == 0 || duel.is_last(game, ply++)) places[connection] = {next_game++, 0};
    return api_request("POST", "Move", duel.key_of_mover(game, ply), duel.move(game, ply));
  });
}

/// Plays that many of the duel's first games up to a ply.
void play_up_to(Duel& duel, std::size_t games, std::size_t plies) {
  for (std::size_t step = 0; step < 2 * plies; ++step) {
    const std::size_t ply = step / 2;
    for (std::size_t game = step % 2; game < games;) {
      const std::string& key = duel.key_of_mover(duel.first_game() + game, ply);
      std::vector<std::string> moves;
      for (; game < games && moves.size() < kBatch; game += 2)
        moves.push_back(duel.move(duel.first_game() + game, ply));
      ok(Client(duel.port(), key).post("Moves?limit=1", fmt::format(R"({{"moves":[{}]}})", fmt::join(moves, ","))));
    }
  }
}

std::function<bool()> for_seconds(const Bench& bench) {
  return [start = Stopwatch::now(), seconds = std::stod(bench.option("--seconds").value_or("2"))] {
    return seconds_since(start) < seconds;
  };
}

double rate_of(const Bench& bench, std::uint16_t port, const std::string& request) {
  const auto start = Stopwatch::now();
  const auto goes_on = for_seconds(bench);
  double sent = 0;
  run_traffic(port, kConnections, [&](std::size_t /*connection*/, std::string_view /*body*/) -> std::string {
    if (!goes_on()) return {};
    ++sent;
    return request;
  });
  return sent / seconds_since(start);
}

double game_rate(const Bench& bench, const ServerProcess& server) {
  Duel duel(server, 1, kMidGame);
  play_up_to(duel, 1, kMidGame);
  const double rate = rate_of(bench, server.port, api_request("GET", "Game?gameId=1", duel.key_of_mover(1, kMidGame)));
  duel.check();
  return rate;
}

double move_rate(const Bench& bench, const ServerProcess& server) {
  Duel duel(server, 4 * kConnections);
  const auto start = Stopwatch::now();
  play_singly(duel, kConnections, for_seconds(bench));
  const double rate = static_cast<double>(duel.moves_sent()) / seconds_since(start);
  duel.check();
  return rate;
}

/// Each of four players has one connection, learns of its turns from the replies, and sends only full batches.
template <bool WithLegalMoves>
double batch_rate(const Bench& bench, const ServerProcess& server) {
  struct Player {
    std::size_t after = 0;
    std::deque<std::pair<std::size_t, std::size_t>> turns;
  };
  std::array duels{Duel(server, 3 * kBatch), Duel(server, 3 * kBatch)};
  std::array<Player, 4> players;
  const auto start = Stopwatch::now();
  const auto goes_on = for_seconds(bench);
  run_traffic(server.port, players.size(), [&](std::size_t number, std::string_view reply) -> std::string {
    if (!goes_on()) return {};
    auto& [after, turns] = players.at(number);
    Duel& duel = duels.at(number / 2);
    if (!reply.empty()) after = take_number_after(reply, R"(next":)").value();
    reply = reply.substr(0, reply.find(R"("ended":)"));  // Those rows have a gameId too.
    while (const auto game = take_number_after(reply, R"({"gameId":)"))
      turns.emplace_back(*game, take_number_after(reply, R"(ply":)").value());
    std::vector<std::string> moves(turns.size() < kBatch ? 0 : kBatch);
    for (std::string& move : moves) {
      move = duel.move(turns.front().first, turns.front().second);
      turns.pop_front();
    }
    return api_request("POST", "Moves", duel.key(number % 2),
                       fmt::format(R"({{"after":{},"legalMoves":{},"wait":{},"moves":[{}]}})", after, WithLegalMoves,
                                   turns.size() < kBatch ? 0.01 : 0, fmt::join(moves, ",")));
  });
  const double rate = static_cast<double>(duels[0].moves_sent() + duels[1].moves_sent()) / seconds_since(start);
  duels[0].check_standings();
  duels[1].check(duels[0].moves_sent());
  return rate;
}

using RateInARun = double (*)(const Bench&, const ServerProcess&);

/// Of moves sent one at a time.
double p99_micros(Duel& duel) {
  constexpr std::size_t kMoves = 20'000;
  std::vector<Stopwatch::time_point> times;
  times.reserve(kMoves + 1);
  play_singly(duel, 1, [&times] {
    times.push_back(Stopwatch::now());
    return times.size() <= kMoves;
  });
  std::vector<double> delays(kMoves);
  for (std::size_t i = 0; i < kMoves; ++i)
    delays[i] = std::chrono::duration<double, std::micro>(times[i + 1] - times[i]).count();
  std::ranges::sort(delays);
  return delays[kMoves * 99 / 100];
}

}  // namespace

double baseline_rate(const Bench& bench) {
  Process bare("exec '" BARE_SERVER "'");
  return rate_of(bench, static_cast<std::uint16_t>(std::stoi(bare.read_line())), api_request("GET", "Game", ""));
}

// A shared machine changes its speed from minute to minute, so each run has its own baseline just before it.
void measure_routes(Bench& bench) {
  const auto measure = [&bench](std::string_view what, RateInARun rate_in_a_run, double target) {
    std::vector<double> baselines;
    std::vector<double> rates;
    std::vector<double> ratios;
    for (int round = 0; round < kRounds; ++round) {
      baselines.push_back(baseline_rate(bench));
      rates.push_back(rate_in_a_run(bench, ServerProcess()));
      ratios.push_back(rates.back() / baselines.back());
    }
    fmt::print("{}: {:.0f} a second, and the baseline {:.0f}; ratios {:.2f}\n", what, median(rates), median(baselines),
               fmt::join(ratios, " "));
    bench.at_least(fmt::format("{} over the baseline", what), median(ratios), target);
  };
  measure("Game", game_rate, 1.2);
  measure("Move", move_rate, 1);
  measure("moves through Moves", batch_rate<true>, 7);
  measure("the same with legalMoves false", batch_rate<false>, 7);
}

void measure_routes_with_data(Bench& bench) {
  const auto release = bench.peer("--release");
  if (!release) return;
  const auto measure = [&](std::string_view what, RateInARun rate_in_a_run) {
    const auto rate_with = [&](const std::string& setup) {
      // Not in /tmp, which may be memory, where a sync costs nothing.
      const Scratch scratch("build");
      return rate_in_a_run(bench, ServerProcess("--data " + scratch.path(), setup));
    };
    std::vector<double> rates;
    std::vector<double> ratios;
    for (int round = 0; round < kRounds; ++round) {
      const double released = rate_with(setup_for(*release));
      ratios.push_back(rates.emplace_back(rate_with("")) / released);
    }
    fmt::print("{} with --data: {:.0f} a second; ratios {:.2f}\n", what, median(rates), fmt::join(ratios, " "));
    bench.at_least(fmt::format("{} with --data over the release's", what), median(ratios), 0.9);
  };
  measure("Game", game_rate);
  measure("Move", move_rate);
  measure("moves through Moves", batch_rate<true>);
}

void measure_crowd(Bench& bench) {
  constexpr std::size_t kGames = 10'000;
  constexpr std::size_t kWaiting = 5'000;
  std::vector<double> quiet;
  std::vector<double> crowded;
  std::vector<double> bytes;
  for (int round = 0; round < kRounds; ++round) {
    const ServerProcess server;
    Duel before(server, 2);
    quiet.push_back(p99_micros(before));
    before.check_standings();

    const double bytes_before = server.resident_bytes();
    Duel crowd(server, kGames, kMidGame);
    play_up_to(crowd, kGames, kMidGame);
    bytes.push_back((server.resident_bytes() - bytes_before) / kGames);

    std::vector<Socket> waiting;
    waiting.reserve(kWaiting);
    for (std::size_t game = crowd.first_game(); waiting.size() < kWaiting; ++game) {
      waiting.emplace_back(server.port)
          .send(
              api_request("GET", fmt::format("Game?gameId={}&wait=30", game), crowd.key_of_mover(game, kMidGame + 1)));
    }
    Duel after(server, 2);
    crowded.push_back(p99_micros(after));
    if (std::ranges::any_of(waiting, &Socket::has_input)) throw std::runtime_error("a request did not wait");
    crowd.check_standings();
    after.check(before.moves_sent() + crowd.moves_sent());
  }
  fmt::print("p99 of a move: {:.0f} us on a quiet server, {:.0f} us with {} games active and {} requests waiting\n",
             median(quiet), median(crowded), kGames, kWaiting);
  bench.at_most("p99 in the crowd over that when quiet", median(crowded) / median(quiet), 3);
  bench.at_most("KiB for an active game of 60 plies", median(bytes) / 1024, 4);
}

}  // namespace hnefatafl::test
