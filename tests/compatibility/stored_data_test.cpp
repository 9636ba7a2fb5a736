// What a release has stored opens whole.

#include "tests/support/client.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {

TEST_CASE_METHOD(Workbench, "the journal and the export of format 1 open whole") {
  for (const char* source : {"data", "data/journal.db", "export.jsonl", "- < export.jsonl"}) {
    CHECK(output_of(fmt::format("hnefatafl export {}", source)) == exported);
    CHECK(output_of(fmt::format("hnefatafl verify {}", source)) == "ok: 63 events, 4 games, 29 moves\n");
  }
  CHECK(output_of("ls data") == "journal.db\n");
  // A server that cannot start on a full disk leaves an empty write-ahead log.
  CHECK(output_of("touch data/journal.db-wal; ulimit -f 0; hnefatafl export data") == exported);

  const ServerProcess server = serve();
  Client astrid(server.port, std::string(kKeyOfAstrid));
  CHECK(ok(astrid.get("Me")).dump() ==
        R"({"displayName":"Astrid","elo":1183,"wins":1,"losses":2,"draws":0,"kind":"ai","currentGameId":4,)"
        R"("variant":"hnefatafl"})");
}

TEST_CASE_METHOD(Workbench, "a journal of format 1 keeps its events, and becomes format 3 with its first new one") {
  const std::string version = "sqlite3 data/journal.db 'PRAGMA user_version'";
  CHECK(output_of(version) == "1\n");
  const ServerProcess server = serve();
  CHECK(ok(Client(server.port).get("Events?after=63&wait=30"))["events"].items().at(0)["cause"].text() == "restart");
  CHECK(output_of(version) == "3\n");
  CHECK(output_of("hnefatafl export data | sed '1s/:64}/:63}/; $d'") == exported);
  CHECK(output_of("hnefatafl verify data") == "ok: 64 events, 4 games, 29 moves\n");
}

TEST_CASE_METHOD(Workbench, "the journal and the export of format 2 open whole") {
  std::filesystem::copy("tests/fixtures/format-2", path("two"));
  const std::string as_in_format_2 = "jq -cS 'del(.version, .variant, .origin, .model, (.incrementMs | nulls))'";
  for (const char* source : {"two", "two/export.jsonl"}) {
    CHECK(output_of(fmt::format("hnefatafl export {} | tee now.jsonl | {}", source, as_in_format_2)) ==
          output_of(as_in_format_2 + " two/export.jsonl"));
    CHECK(output_of(R"sh(jq -r 'select(.origin) | "\(.variant) \(.origin)"' now.jsonl | uniq -c | xargs)sh") ==
          "4 hnefatafl queue 2 hnefatafl tournament 1 hnefatafl queue 4 hnefatafl tournament\n");
    CHECK(output_of(fmt::format("hnefatafl verify {}", source)) == "ok: 113 events, 11 games, 33 moves\n");
  }
}

TEST_CASE_METHOD(Workbench, "the journal and the export of format 3 open whole") {
  std::filesystem::copy("tests/fixtures/format-3", path("three"));
  for (const char* source : {"three", "three/export.jsonl"}) {
    CHECK(output_of(fmt::format("hnefatafl export {}", source)) == read_file(path("three/export.jsonl")));
    CHECK(output_of(fmt::format("hnefatafl verify {}", source)) == "ok: 300 events, 34 games, 58 moves\n");
  }
  check_fails("sed /SprtEnded/s/H0/H1/ three/export.jsonl | hnefatafl verify -",
              "its games give H0, with the pentanomial 0, 0, 1");
  check_fails(R"(sed '/SprtEnded/s/"H0".*/null,"pentanomial":[0,0,0,0,1]}/' three/export.jsonl | hnefatafl verify -)",
              "its games give H0");
  check_fails(R"(sed '/SprtEnded/s/"H0"/null/' three/export.jsonl | hnefatafl verify -)", "should have a verdict");
  check_fails("sed '/SprtEnded/s/0,0]/0]/' three/export.jsonl | hnefatafl export -", "pentanomial must have 5 items");
}

TEST_CASE_METHOD(Workbench,
                 "a journal whose games began past move 1,000,000 opens, though its own release refused it") {
  std::filesystem::copy("tests/fixtures/format-2-move-number", path("late"));
  CHECK(output_of("hnefatafl verify late") == "ok: 90 events, 2 games, 75 moves\n");
  const ServerProcess server = serve("--data late");
  Client visitor(server.port);
  CHECK(ok(visitor.get("Tournament?tournamentId=1"))["gamesPlayed"].integer() == 2);
  std::string fen = ok(visitor.get("Replay?gameId=1"))["startFen"].text();
  CHECK_THAT(fen, ends_with(" 1000001"));
  std::ranges::replace(fen, ' ', '+');
  ok(visitor.get("Position?fen=" + fen));
}

TEST_CASE_METHOD(Workbench, "an SPRT of format 2, which stored no verdict, has the one that its release showed") {
  std::filesystem::copy("tests/fixtures/format-2-sprt", path("old"));
  const std::string verdict = Json(read_file(path("old/tournament.json")))["sprt"].dump();
  CHECK_THAT(verdict, contains(R"("result":"H1")"));
  // The second is as if the release had been stopped just before the tournament's end.
  output_of("hnefatafl export old | sed '1s/:260/:259/; $d' | hnefatafl import - --data cut");
  for (const std::string folder : {"old", "cut"}) {
    const ServerProcess server = serve("--data " + folder);
    CHECK_THAT(ok(Client(server.port).get("Tournament?tournamentId=1&wait=30"))["sprt"].dump(),
               ends_with(R"("model":"logistic",)" + verdict.substr(1)));
  }
  CHECK(output_of("hnefatafl verify old") == "ok: 260 events, 8 games, 232 moves\n");
  CHECK(output_of("hnefatafl verify cut >&2; hnefatafl export cut | tail -n 2 | jq -r .type") ==
        "SprtEnded\nTournamentEnded\n");
}

TEST_CASE_METHOD(Workbench, "a log that breaks today's limits is served, and only verify complains") {
  std::filesystem::copy("tests/fixtures/format-2/export.jsonl", path("two.jsonl"));
  for (const auto& [edit, cause] : std::vector<std::pair<std::string, std::string>>{
           {"s/Dagný 龍/ASTRID/g", "The name Astrid is taken"},
           {R"(s/Dagný 龍/\\u200b/g)", "is blank"},
           {"s/Dagný 龍/Dagný 龍, whose name is longer than a name may be/g", "this one has 48"},
           {R"(2s/"houseLevel":1/"houseLevel":6/)", "houseLevel"},
           {R"(2s/"houseLevel":1/"houseLevel":null/)", "is not in the queue"},
           {R"(s/"name":"Crasher/"name":"\\u0007/)", "no control character"},
           {R"(s/"randomPlies":null/"randomPlies":41/)", "randomPlies can be 40 at most"},
           {R"(s/"elo1":5.5/"elo1":1001/)", "from -1000 to 1000"},
           {"13s/ a 0 1/ a 60 1/", "no_capture_limit"},
       }) {
    INFO(edit);
    output_of(fmt::format("sed '{}' two.jsonl > odd.jsonl; rm -rf odd; hnefatafl import odd.jsonl --data odd", edit));
    check_fails("hnefatafl verify odd", cause);
    CHECK(output_of("hnefatafl export odd") == output_of("hnefatafl export odd.jsonl"));
    const ServerProcess server = serve("--data odd");
    Client newcomer = Client::registered(server.port, "Newcomer");
    ok(newcomer.post("Queue", R"({"level":1,"wantSide":"defenders"})"));
    CHECK(ok(newcomer.get("Game?wait=30"))["totalMoves"].integer() == 1);
    for (const char* route : {"Leaderboard", "Tournament?tournamentId=1", "Events?limit=1000"}) ok(newcomer.get(route));
  }
}

}  // namespace hnefatafl::test
