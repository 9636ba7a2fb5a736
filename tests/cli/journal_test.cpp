// serve --data, and key.

#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <map>
#include <random>

#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// Keeps playing the house across restarts, and remembers all that a server has acknowledged.
class Regular {
 public:
  Regular(std::uint16_t port, std::size_t number) : name_(fmt::format("bot{}", number)), rng_(number) {
    Client player = Client::registered(port, name_);
    ok(player.post("Queue", R"({"level":1})"));
    key_ = player.key();
  }

  void play_until_cut_off(std::uint16_t port, std::atomic<int>& acknowledged) {
    try {
      for (Client player(port, key_);; ++acknowledged) act(player);
    } catch (const std::system_error& /*no_server*/) {  // NOLINT(bugprone-empty-catch)
    }
  }

  void check_nothing_is_lost(std::uint16_t port) {
    Client reader(port);
    for (const auto& [game, acknowledged] : moves_) {
      auto kept = ok(reader.get(fmt::format("Replay?gameId={}", game)))["moveHistory"].texts();
      kept.resize(std::min(kept.size(), acknowledged.size()));
      REQUIRE(kept == acknowledged);
    }
    std::map<std::int64_t, std::int64_t> kept;
    for (const Json& point : ok(reader.get("Player?limit=1000&name=" + name_))["ratingHistory"].items()) {
      kept[point["gameId"].integer()] = point["eloChange"].integer();
    }
    REQUIRE(std::ranges::includes(kept, elo_changes_));
  }

  std::size_t rated_games() const { return elo_changes_.size(); }

 private:
  void act(Client& player) {
    const Json game = ok(player.get("Game?wait=30"));
    const std::int64_t id = game["gameId"].integer();
    const auto moves = game["legalMoves"].texts();
    moves_[id] = game["moveHistory"].texts();
    if (game["status"].text() != "active") {
      elo_changes_[id] = game["eloChange"].integer();
      ok(player.post("Queue", R"({"level":1})"));
    } else if (rng_() % 8 == 0) {
      ok(player.post("Resign"));
    } else {
      moves_[id] = ok(player.move(moves.at(rng_() % moves.size())))["moveHistory"].texts();
    }
  }

  std::string name_;
  std::string key_;
  std::mt19937_64 rng_;
  std::map<std::int64_t, std::vector<std::string>> moves_;
  std::map<std::int64_t, std::int64_t> elo_changes_;
};

/// A write past this size fails, as on a full disk.
void limit_file_size(const Process& process, rlim_t bytes) {
  const rlimit limit{bytes, RLIM_INFINITY};
  REQUIRE(prlimit(process.pid(), RLIMIT_FSIZE, &limit, nullptr) == 0);
}

}  // namespace

TEST_CASE_METHOD(Workbench, "SIGKILL under load loses no acknowledged move or rating, 20 times over") {
  constexpr int kKills = 20;
  std::vector<Regular> players;
  std::mt19937 rng(3);
  for (int kills = 0; kills <= kKills; ++kills) {
    ServerProcess server = serve("--data new");
    while (players.size() < 16) players.emplace_back(server.port, players.size());
    for (Regular& player : players) player.check_nothing_is_lost(server.port);
    if (kills == kKills) break;

    std::atomic<int> acknowledged = 0;
    const int enough = std::uniform_int_distribution(1, 400)(rng);
    at_once(players.size() + 1, [&](std::size_t job) {
      if (job < players.size()) return players[job].play_until_cut_off(server.port, acknowledged);
      eventually([&] { return acknowledged >= enough; });
      server.signal(SIGKILL);
    });
    REQUIRE(server.wait().status == 128 + SIGKILL);
  }
  for (const Regular& player : players) CHECK(player.rated_games() > 0);
  CHECK_THAT(output_of("hnefatafl verify new"), starts_with("ok: "));
}

TEST_CASE_METHOD(Workbench, "a game goes on after a restart, and no clock has run meanwhile") {
  // The fixture's server has been down for a year, and its game 4 allows 600 s a move.
  output_of("sed s/2026-12-25T/2025-12-25T/ export.jsonl | hnefatafl import - --data old");
  const std::string key = words_of(output_of("hnefatafl key ' dagný 龍' --data old")).at(0);
  const ServerProcess server = serve("--data old");
  Client player(server.port, key);
  CHECK(ok(player.get("Game"))["timeLeftMs"]["defenders"].integer() > 500'000);
  CHECK(ok(player.get("Events?after=63&wait=30"))["events"].items().at(0)["lengthMs"].number() > 360 * 86'400'000.0);
  CHECK(ok(player.move("e3h3"))["totalMoves"].integer() == 2);
  CHECK(ok(player.get("Replay?gameId=4"))["moves"].items().at(1)["elapsedMs"].integer() < 100'000);
}

TEST_CASE_METHOD(Workbench, "the log's time does not go back with the date") {
  output_of("sed s/2026-12-25T/2126-12-25T/ export.jsonl | hnefatafl import - --data future");
  const ServerProcess server = serve("--data future");
  CHECK_THAT(ok(Client::registered(server.port, "Late").get("Events?after=63"))["events"].items().at(0)["time"].text(),
             starts_with("2126-12-25T"));
}

TEST_CASE_METHOD(Workbench, "key replaces a player's key, and only that") {
  const std::string first = words_of(output_of("hnefatafl key 'Dagný 龍' --data data")).at(0);
  const std::string second = words_of(output_of("hnefatafl key ASTRID --data data")).at(0);
  check_fails("hnefatafl key Nobody --data data", "no player named 'Nobody'");
  check_fails("hnefatafl key house-1 --data data", "house bot");
  check_fails("hnefatafl key Astrid --data missing", "missing: there is no journal.db here");
  CHECK_FALSE(std::filesystem::exists(path("missing")));
  const ServerProcess server = serve();
  CHECK(Client(server.port, std::string(kKeyOfAstrid)).get("Me").status == 401);
  CHECK(Client(server.port, first).get("Me")["displayName"].text() == "Dagný 龍");
  CHECK(Client(server.port, second).get("Me")["displayName"].text() == "Astrid");
}

TEST_CASE_METHOD(Workbench, "a journal that a server holds is refused") {
  const ServerProcess server = serve();
  const Client newcomer = Client::registered(server.port, "Newcomer");
  for (const char* command : {"serve --port 0", "key Astrid", "import export.jsonl"}) {
    check_fails(fmt::format("hnefatafl {} --data data", command), "data: the journal is in use");
  }
  CHECK(newcomer.twin().post("Queue").status == 200);
}

TEST_CASE_METHOD(Workbench, "a journal that is newer or damaged is refused by name and left untouched") {
  const std::string sql = "sqlite3 bad/journal.db ";
  for (const auto& [damage, cause] : std::vector<std::pair<std::string, std::string>>{
           {sql + "'PRAGMA user_version = 4'", "format version 4"},
           {sql + "'PRAGMA application_id = 0'", "not a hnefatafl journal"},
           {sql + "'DELETE FROM batches WHERE first_seq = 13'", "damaged: event 14 (MoveRefused in game 1) does not"},
           {sql + "'DELETE FROM batches WHERE first_seq = 63'", "damaged: the log is cut off after 62"},
           {sql + "'UPDATE log SET head = 62'", "damaged: its header fails its checksum"},
           {sql + "'UPDATE keys SET player = 6'", "damaged: a key fails its checksum"},
           {sql + "'DROP TABLE keys'", "damaged: no such table"},
           {sql + "'DROP TABLE scratch'", "damaged: no such table"},
           {"sed -i s/Astrid/Astrix/ bad/journal.db", "damaged: the batch after event 5 fails its checksum"},
           {"truncate -s 10000 bad/journal.db", "damaged"},
           {"truncate -s 0 bad/journal.db", "damaged"},
           {"dd if=/dev/zero of=bad/journal.db bs=4096 seek=2 count=1 conv=notrunc", "damaged"},
           {"cp export.jsonl bad/journal.db", "damaged: file is not a database"},
           {"mv bad/journal.db bad/journal.db-wal", "only its write-ahead log"},
       }) {
    INFO(damage);
    const std::string before = output_of("rm -rf bad; cp -r data bad; " + damage + "; md5sum bad/*");
    for (const char* command : {"serve --port 0 --data", "key Astrid --data", "verify"}) {
      check_fails(fmt::format("timeout 60 hnefatafl {} bad", command), cause);
    }
    CHECK(output_of("md5sum bad/*") == before);
  }
}

TEST_CASE_METHOD(Workbench, "a write-ahead log that is damaged or lost after a crash is noticed") {
  ServerProcess server = serve();
  const Match match(server.port, "Bjorn", "Cnut");
  server.signal(SIGKILL);
  server.wait();
  const std::string damage = GENERATE("printf x | dd of=data/journal.db-wal bs=1 seek=100 conv=notrunc",
                                      "truncate -s 50 data/journal.db-wal", "rm data/journal.db-wal");
  const std::string sums = "ls data/* | grep -v shm | xargs md5sum";
  const std::string before = output_of(damage + "; " + sums);
  check_fails("timeout 60 hnefatafl serve --port 0 --data data",
              "damaged: it had committed 69 events and now holds 63");
  CHECK(output_of(sums) == before);
  CHECK_THAT(output_of("hnefatafl salvage data --data saved"), contains("Lost: 6 of 69 events, from event 64 on."));
  CHECK(output_of("hnefatafl export saved") == exported);
}

TEST_CASE_METHOD(Workbench, "while the disk is full writes are refused and reads go on, and nothing is lost") {
  ServerProcess server = serve();
  Match match(server.port, "Bjorn", "Cnut");
  ok(match.attackers.move("e2d2"));
  const std::string before = output_of("hnefatafl export data");
  limit_file_size(server, std::filesystem::file_size(path("data/journal.db-wal")));

  const HttpReply refused = match.defenders.move("e3h3");
  CHECK(refused.verdict() == "503 unavailable");
  CHECK(refused.headers.at("retry-after") == "1");
  CHECK(match.attackers.post("Resign").verdict() == "503 unavailable");
  CHECK(match.attackers.post("Register", R"({"displayName":"Late"})").verdict() == "503 unavailable");
  for (const auto& route : words_of("Game Me QueueStatus Leaderboard Games Replay?gameId=5 Events")) {
    CHECK(match.defenders.get(route).status == 200);
  }
  CHECK(output_of("hnefatafl export data") == before);

  limit_file_size(server, RLIM_INFINITY);
  eventually([&] { return match.defenders.move("e3g3").status == 200; });
  const std::string key = Client::registered(server.port, "Late").key();
  server.signal(SIGKILL);
  CHECK_THAT(server.wait().err, contains("cannot write the journal") && contains("written again"));

  const ServerProcess restarted = serve();
  CHECK(ok(Client(restarted.port, match.attackers.key()).get("Game"))["moveHistory"].texts() == words_of("e2d2 e3g3"));
  CHECK(ok(Client(restarted.port, key).get("Me"))["displayName"].text() == "Late");
  CHECK_THAT(output_of("hnefatafl verify data"), starts_with("ok: "));
}

}  // namespace hnefatafl::test
