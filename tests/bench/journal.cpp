// Measures the memory and the time of a first start on a folder with no index, what the journal costs a move, and
// Replay against the log's size. Run it from the project's root. It exits with 1 if a target is missed.
// docs/performance.md gives the method.

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <random>

#include "events/journal/batch.h"
#include "events/journal/journal_tables.h"
#include "events/journal/layout.h"
#include "tests/bench/bench.h"
#include "tests/support/client.h"
#include "tests/support/played_log.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

constexpr int kRounds = 5;

/// A data folder of finished games.
struct Folder {
  /// Each event gets a row, as if it had been committed alone. No journal is slower to read.
  Folder(std::string where, std::size_t game_count, std::size_t most_plies = ~std::size_t{0})
      : path(std::move(where)), games(game_count) {
    events::Log log;
    plies = play_games(log, games, most_plies);
    size = log.head(events::Head::appended);
    std::filesystem::create_directory(path);
    events::Database journal(events::journal_in(path), events::Database::Mode::create);
    journal.transact([&] {
      create_journal_tables(journal, log.id());
      log.read(0, size, [&journal](const events::Recorded& recorded) {
        events::BatchWriter row;
        row.add(recorded);
        write_batch(journal, recorded.seq, row.bytes());
      });
      write_head(journal, {log.id(), size});
    });
  }

  std::string path;
  std::size_t games;
  std::size_t plies = 0;
  events::Seq size = 0;
  std::vector<double> start_seconds;
  std::vector<double> bytes_per_ply;
  std::vector<double> replay_micros;
};

/// The start is over when the rating board, the matchmaker and the game supervisor have each answered.
void visit(Folder& folder) {
  events::remove_database(events::index_in(folder.path));
  const auto start = Stopwatch::now();
  const ServerProcess server("--data " + folder.path);
  Client client = Client::registered(server.port, fmt::format("visitor{}", folder.start_seconds.size()));
  ok(client.get("Leaderboard"));
  ok(client.get("QueueStatus"));
  if (client.post("Resign", R"({"gameId":1})").status != 403) throw std::runtime_error("game 1 is missing");
  folder.start_seconds.push_back(seconds_since(start));
  folder.bytes_per_ply.push_back(server.resident_bytes() / static_cast<double>(folder.plies));

  // The same moves in every log, from places all over it.
  constexpr std::size_t kReplays = 12'000;
  const std::size_t samples = sample_games().size();
  std::mt19937_64 rng(1);
  const auto first = Stopwatch::now();
  for (std::size_t i = 0; i < kReplays; ++i) {
    const std::size_t game = 1 + i % samples + rng() % (folder.games / samples) * samples;
    if (client.get(fmt::format("Replay?gameId={}", game)).status != 200) throw std::runtime_error("Replay failed");
  }
  folder.replay_micros.push_back(seconds_since(first) * 1e6 / kReplays);
}

/// Two players who play the sample games one after another, with one request under way at all times.
class ScriptedMatch {
 public:
  ScriptedMatch(std::uint16_t port, std::size_t number, const std::vector<std::vector<std::string>>& games)
      : match_(port, fmt::format("a{}", number), fmt::format("d{}", number)), games_(games), game_(number) {}

  int send_move() {
    const std::vector<std::string>& moves = games_[game_ % games_.size()];
    match_.mover_at(ply_).send("POST", "Move", fmt::format(R"({{"move":"{}"}})", moves[ply_]));
    return match_.mover_at(ply_).socket().fd();
  }

  void take_reply() {
    if (const HttpReply reply = match_.mover_at(ply_).receive(); reply.status != 200)
      throw std::runtime_error(reply.body);
    if (++ply_ < games_[game_ % games_.size()].size()) return;
    ply_ = 0;
    ++game_;
    match_.start();
  }

 private:
  Match match_;
  const std::vector<std::vector<std::string>>& games_;
  std::size_t game_;
  std::size_t ply_ = 0;
};

double moves_per_second(const std::string& options) {
  constexpr std::size_t kGamesAtOnce = 64;
  constexpr double kSeconds = 4;
  const ServerProcess server(options);
  const auto games = sample_games();
  std::deque<ScriptedMatch> matches;
  std::vector<pollfd> waiting;
  waiting.reserve(kGamesAtOnce);
  for (std::size_t i = 0; i < kGamesAtOnce; ++i) matches.emplace_back(server.port, i, games);
  for (ScriptedMatch& match : matches) waiting.push_back({match.send_move(), POLLIN, 0});
  const auto start = Stopwatch::now();
  double moves = 0;
  while (seconds_since(start) < kSeconds) {
    poll(waiting.data(), waiting.size(), 1000);
    for (std::size_t i = 0; i < kGamesAtOnce; ++i) {
      if (waiting[i].revents == 0) continue;
      matches[i].take_reply();
      waiting[i].fd = matches[i].send_move();
      ++moves;
    }
  }
  return moves / seconds_since(start);
}

void measure_folders(const Scratch& scratch, Bench& bench) {
  Folder small(scratch.path("small"), 10'000);
  Folder large(scratch.path("large"), 100'000);
  Folder brief(scratch.path("brief"), 100'000, 40);
  for (int round = 0; round < kRounds; ++round) {
    for (Folder* folder : {&small, &large, &brief}) visit(*folder);
  }
  for (const Folder* folder : {&small, &large, &brief}) {
    fmt::print("{} games, {} plies, {} events: start {:.3f} s, {:.1f} bytes a ply, Replay {:.1f} us\n", folder->games,
               folder->plies, folder->size, median(folder->start_seconds), median(folder->bytes_per_ply),
               median(folder->replay_micros));
  }
  const auto rate = [](const Folder& folder) {
    return static_cast<double>(folder.size) / median(folder.start_seconds);
  };
  bench.at_most("resident bytes a ply, 100,000 games", median(large.bytes_per_ply), 32);
  bench.at_least("million events a second at a first start, 100,000 games", rate(large) / 1e6, 2);
  bench.at_most("time of a first start for an event, 100,000 games over 10,000", rate(small) / rate(large), 1.1);
  bench.at_most("Replay time, 100,000 games over 10,000", median(large.replay_micros) / median(small.replay_micros),
                1.1);
}

void measure_moves(const Scratch& scratch, Bench& bench) {
  std::vector<double> in_memory;
  std::vector<double> on_disk;
  for (int round = 0; round < kRounds; ++round) {
    in_memory.push_back(moves_per_second(""));
    on_disk.push_back(moves_per_second(fmt::format("--data {}{}", scratch.path("live"), round)));
  }
  fmt::print("64 games at once: {:.0f} moves a second in memory, {:.0f} with --data\n", median(in_memory),
             median(on_disk));
  bench.at_least("move rate with --data over that in memory", median(on_disk) / median(in_memory), 0.5);
}

}  // namespace
}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {}, [](Bench& bench) {
    // Not in /tmp, which may be memory, where a sync costs nothing.
    const Scratch scratch("build");
    measure_moves(scratch, bench);
    measure_folders(scratch, bench);
  });
}
