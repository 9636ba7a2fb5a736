// A server whose finished games are on disk, and the index by which it finds them.

#include <csignal>

#include "events/archive/index_builder.h"
#include "events/journal/batch.h"
#include "events/journal/journal_tables.h"
#include "events/journal/layout.h"
#include "tests/support/played_log.h"
#include "tests/support/recorded_events.h"
#include "tests/support/stored_log.h"
#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

void wait_until_archived(const ServerProcess& server) {
  eventually([&] {
    return metric(server.port, "hnefatafl_archived_events_total") == metric(server.port, "hnefatafl_events_total");
  });
}

/// Every kind of question about the past of a log with that many finished games.
std::vector<std::string> questions_about(Client& client) {
  auto routes = words_of(
      "Leaderboard Tournaments Events?limit=1000 Games?status=active Games?status=draw Games?limit=3&before=5 "
      "Games?tournamentId=1 Games?endReason=timeout Games?variant=ashton Leaderboard?variant=ashton "
      "Player?name=House-1&variant=ashton Games?opening=none Leaderboard?at=2100-01-01 Leaderboard?search=s");
  for (std::int64_t after = 0; after < ok(client.get("Events"))["head"].integer(); after += 7) {
    routes.push_back(fmt::format("Events?after={}&limit=9", after));
    routes.push_back(fmt::format("Leaderboard?at={}", after));
  }
  for (const Json& game : ok(client.get("Games?variant=any"))["games"].items()) {
    const auto id = game["gameId"].integer();
    routes.push_back(fmt::format("Events?gameId={}&after=20", id));
    if (game["status"].text() == "active") continue;
    for (const char* more : {"", "&ply=0", "&format=jsonl"})
      routes.push_back(fmt::format("Replay?gameId={}{}", id, more));
    routes.push_back(fmt::format("Games?variant=any&since={0}&until={0}", game["startedAt"].text()));
    if (!game["opening"].is_null()) routes.push_back("Games?opening=" + game["opening"].text());
    if (game["variant"].text() == "hnefatafl") routes.push_back(fmt::format("Replay?gameId={}&format=otg", id));
    routes.push_back(fmt::format("Analysis?gameId={}&limit=1", id));
    if (!game["tournamentId"].is_null())
      routes.push_back(fmt::format("Tournament?tournamentId={}", game["tournamentId"].integer()));
  }
  for (const char* more : {"", "&limit=1", "&offset=1", "&offset=99"})
    routes.push_back(fmt::format("Player?name=Astrid{}", more));
  for (const char* more : {"", "&result=loss", "&side=defenders", "&opponent=House-1"})
    routes.push_back(fmt::format("Games?player=Astrid{}", more));
  return routes;
}

/// A folder as a release left it, with more events than lie between two checkpoints.
struct LongLog : Workbench {
  LongLog() {
    events::Log log;
    play_games(log, 2500);
    write_journal(path("long"), log);
  }

  void check_is_whole() const {
    ServerProcess server = serve("--data long");
    CHECK(ok(Client(server.port).get("Games?limit=1000&before=1001"))["games"].items().size() == 1000);
    CHECK(ok(Client(server.port).get("Replay?gameId=2500"))["status"].text() != "active");
    CHECK_THAT(output_of("hnefatafl verify long"), contains("2500 games"));
  }
};

}  // namespace

TEST_CASE_METHOD(Workbench, "every route answers from the archive as it does from memory") {
  std::filesystem::copy(GENERATE("tests/fixtures/format-2", "tests/fixtures/format-3"), path("old"));
  ServerProcess writer = serve("--data old");
  writer.signal(SIGTERM);
  REQUIRE(writer.wait().status == 0);
  // Replicas, so that no clock ends a game between two replies.
  const ServerProcess archived = serve("--data old --read-only");
  REQUIRE(metric(archived.port, "hnefatafl_archived_events_total") > 100);
  // A replica of a short log with no index holds it all in memory.
  output_of("mkdir copy; hnefatafl backup old copy/journal.db");
  const ServerProcess in_memory = serve("--data copy --read-only");
  REQUIRE(metric(in_memory.port, "hnefatafl_archived_events_total") == 0);
  Client one(archived.port);
  Client other(in_memory.port);
  for (const std::string& route : questions_about(other)) {
    INFO(route);
    const HttpReply reply = one.get(route);
    CHECK(reply.status == 200);
    CHECK(reply.body == other.get(route).body);
  }
  for (const char* command : {"replay {} --game 1", "replay {} --game 4 --format json", "replay {} --player astrid",
                              "export {} --game 2", "standings {}"})
    CHECK(output_of("hnefatafl " + fmt::format(fmt::runtime(command), "old")) ==
          output_of("hnefatafl " + fmt::format(fmt::runtime(command), "copy")));
}

TEST_CASE_METHOD(Workbench, "a game is played on across snapshots, and takes late moves once it is archived") {
  std::optional<ServerProcess> server(std::in_place, "--data " + path("new"));
  Match match(server->port);
  ok(match.attackers.move("e2d2"));
  wait_until_archived(*server);
  CHECK(ok(match.defenders.get("Turns"))["turns"].items().size() == 1);
  CHECK(ok(match.defenders.move("e3h3"))["moveHistory"].texts() == words_of("e2d2 e3h3"));
  ok(match.attackers.post("Resign"));
  wait_until_archived(*server);

  CHECK(ok(match.defenders.get("Game"))["eloChange"].integer() == 16);
  CHECK(ok(match.defenders.get("QueueStatus"))["gameId"].integer() == 1);
  CHECK(ok(match.defenders.post("Move", R"({"move":"e3h3","ply":1})"))["status"].text() == "defenders_win");
  CHECK(match.attackers.move("d2c2").verdict() == "409 game_over");
  CHECK(match.attackers.post("Resign").verdict() == "409 game_over");
  CHECK_THAT(ok(match.attackers.post("Moves", R"({"moves":[{"gameId":1,"move":"a4b4"}]})")).dump(),
             contains("game_over"));
  CHECK(Client::registered(server->port, "Other").get("Game?gameId=1").status == 403);
  match.start();
  ok(match.defenders.post("Resign"));
  const auto history = ok(match.attackers.get("Player?name=Astrid"))["ratingHistory"].items();
  CHECK((history.size() == 2 && history[0]["gameId"].integer() == 2 && history[1]["eloChange"].integer() == -16));

  server.reset();
  server.emplace("--data " + path("new"));
  CHECK(ok(Client(server->port).get("Replay?gameId=1"))["rejected"].items().size() == 2);
  CHECK_THAT(output_of("hnefatafl verify new"), starts_with("ok: "));
}

TEST_CASE_METHOD(Workbench, "SQL users have a view of the finished games") {
  const ServerProcess server = serve();
  CHECK(
      output_of("sqlite3 -header data/index.db 'SELECT * FROM games WHERE id = 1'") ==
      "id|attackers|defenders|result|ending|plies|rated|started|ended|opening|tournament|voided|variant|opening_id\n" +
          output_of(R"sh(jq -rs 'map(select(.gameId == 1)) | (.[] | select(.type == "GameEnded")) as $over |
                [1, .[0].attackers, .[0].defenders, $over.status, $over.endReason,
                 (map(select(.type == "MovePlayed")) | length), 1, .[0].time, $over.time, .[0].startFen, "", 0, "hnefatafl", ""] | join("|")' export.jsonl)sh"));
  CHECK(output_of("sqlite3 data/index.db 'SELECT count(*) FROM games'") == "3\n");
}

TEST_CASE_METHOD(Workbench, "an index that is missing, damaged or another's is rebuilt at the start, and says so") {
  output_of(
      "hnefatafl import export.jsonl --data good; sed '1s/:63}/:62}/; $d' export.jsonl | hnefatafl import - --data "
      "short");
  const std::string game = output_of("hnefatafl replay export.jsonl --game 1");
  const std::string sql = "sqlite3 bad/index.db ";
  for (const auto& [damage, cause] : std::vector<std::pair<std::string, std::string>>{
           {"rm bad/index.db", "missing"},
           {"truncate -s 0 bad/index.db", "missing"},
           {"truncate -s 9000 bad/index.db", "damaged"},
           {"cp export.jsonl bad/index.db", "damaged"},
           {"sed -i s/Astrid/Astrix/ bad/index.db", "damaged: its snapshot fails its checksum"},
           {sql + "'UPDATE head SET version = 0'", "from another version"},
           {sql + "'UPDATE head SET log_id = 0'", "from another journal"},
           {"cp short/journal.db bad", "from another journal"},
       }) {
    INFO(damage);
    output_of("rm -rf bad; cp -r good bad; " + damage);
    CHECK(output_of("hnefatafl replay bad --game 1") == game);
    CHECK(run("hnefatafl verify bad").status == (cause.starts_with("damaged") ? 1 : 0));
    const ServerProcess server = serve("--data bad");
    CHECK_THAT(server.errors(), contains("events, since it is " + cause) && contains("(100%)"));
    ok(Client(server.port).get("Replay?gameId=1"));
    CHECK_THAT(output_of("hnefatafl verify bad"), starts_with("ok: "));
  }
  CHECK(serve("--data good").errors().empty());
}

TEST_CASE_METHOD(Workbench, "damage that a request finds in the index is mended while the server runs") {
  output_of("hnefatafl import export.jsonl --data good");
  const std::string list = output_of("hnefatafl replay good --format json");
  for (const auto& [sql, route] : std::vector<std::pair<std::string, std::string>>{
           {"UPDATE settled SET plies = 7", "Games"},
           {"DELETE FROM settled WHERE id = 1", "Replay?gameId=1"},
           {"UPDATE ratings SET elo = 3000", "Player?name=Astrid"},
           {"INSERT INTO late_events VALUES (1, 63)", "Replay?gameId=1"},
       }) {
    INFO(sql);
    output_of(fmt::format("rm -rf bad; cp -r good bad; sqlite3 bad/index.db '{}'", sql));
    check_fails("hnefatafl verify bad", "bad/index.db: it is damaged");
    CHECK(output_of("hnefatafl replay bad --game 1") == output_of("hnefatafl replay good --game 1"));
    for (const char* options : {"--data bad --read-only", "--data bad"}) {
      ServerProcess server = serve(options);
      Client client(server.port);
      CHECK(client.get(route).verdict() == "503 unavailable");
      eventually([&] { return client.get(route).status == 200; });
      CHECK(ok(client.get("Games")).dump() == Json(list).dump());
      server.signal(SIGTERM);
      CHECK(server.wait().status == 0);
    }
    CHECK_THAT(output_of("hnefatafl verify bad"), starts_with("ok: "));
  }
}

TEST_CASE_METHOD(LongLog, "an upgrade that is killed or runs out of disk loses nothing, and goes on") {
  const std::string before = output_of("md5sum long/journal.db");
  check_fails("ulimit -f 400; hnefatafl serve --port 0 --data long", "long/index.db: cannot write the index");
  {
    const Process upgrade(fmt::format("exec hnefatafl serve --port 0 --data '{}'", path("long")));
    eventually([&] {
      return upgrade.errors().find("building") != std::string::npos ||
             std::filesystem::exists(path("long/index.db-wal"));
    });
    upgrade.signal(SIGKILL);
  }
  CHECK(output_of("md5sum long/journal.db") == before);
  check_is_whole();
}

TEST_CASE_METHOD(LongLog, "damage deep in the journal fails only the requests that need that part") {
  check_is_whole();
  output_of("sqlite3 long/journal.db 'UPDATE batches SET checksum = 0 WHERE first_seq = 1'");
  const ServerProcess server = serve("--data long");
  CHECK(Client(server.port).get("Replay?gameId=1").verdict() == "500 internal_error");
  CHECK_THAT(server.errors(), contains("the journal is damaged") && contains("salvage"));
  ok(Client(server.port).get("Replay?gameId=2000"));
  check_fails("hnefatafl verify long", "the batch after event 0 fails its checksum");
}

TEST_CASE_METHOD(Workbench, "a server goes on past event 4,294,967,296") {
  // Only the end of such a log is made: the house, and enough events for the check at the start.
  constexpr events::Seq kHead = (events::Seq{1} << 32) - 3;
  std::filesystem::create_directory(path("far"));
  {
    events::Database journal(events::journal_in(path("far")), events::Database::Mode::create);
    events::IndexBuilder index(events::index_in(path("far")), "far", events::empty_snapshot());
    std::vector<events::Event> events = decide(events::Accounts{}, events::OpenHouse{}).events;
    events.resize(70'000, events::QueueLeft{events::PlayerId{1}});
    events::BatchWriter batch;
    for (events::Seq seq = kHead - events.size(); const events::Event& event : events) {
      batch.add({++seq, kMorning, event});
      index.add({seq, kMorning, event});
    }
    create_journal_tables(journal, "far");
    write_batch(journal, kHead - events.size() + 1, batch.bytes());
    write_head(journal, {"far", kHead});
    index.checkpoint();
  }
  const ServerProcess server = serve("--data far");
  const ServerProcess replica = serve("--data far --read-only");
  Match match(server.port);
  ok(match.attackers.move("e2d2"));
  CHECK(ok(match.defenders.get("Turns?after=4294967298"))["next"].integer() == 4'294'967'299);
  ok(match.defenders.post("Resign"));
  wait_until_archived(server);
  CHECK(ok(Client(replica.port).get("Events?after=4294967298"))["events"].items().at(0)["move"].text() == "e2d2");
  CHECK(output_of("hnefatafl export far --game 1 | hnefatafl export -") ==
        output_of("hnefatafl export --game 1 " + server.url));
}

}  // namespace hnefatafl::test
