// export, import and verify.

#include "tests/support/client.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

struct Damage {
  std::string edit;
  std::string cause;
};

}  // namespace

TEST_CASE_METHOD(Workbench, "export, import and export again give the same bytes") {
  CHECK(output_of("hnefatafl import export.jsonl --data 'new/a?b#c%41'") == "imported 63 events, 4 games, 29 moves\n");
  CHECK(output_of("hnefatafl export 'new/a?b#c%41'") == exported);
  CHECK(output_of("ls new/*") == "index.db\njournal.db\n");
}

TEST_CASE_METHOD(Workbench, "a folder in use and its server's URL are sources, and an export has no key") {
  const ServerProcess server = serve();
  Client astrid(server.port, std::string(kKeyOfAstrid));
  const std::string while_active = output_of("hnefatafl export " + server.url + " | tee fetched.jsonl");
  CHECK_THAT(while_active, !contains("still secret") && !contains("resign?"));
  CHECK(output_of("hnefatafl import fetched.jsonl --data copy >&2; hnefatafl export copy") == while_active);

  ok(astrid.post("Resign"));
  for (int i = 0; i < 1100; ++i) ok(astrid.post("Queue"));
  const std::string from_folder = output_of("hnefatafl export data");
  CHECK(output_of("hnefatafl export " + server.url + "/api/hnefatafl/") == from_folder);
  CHECK_THAT(from_folder, contains("still secret") && !contains(astrid.key()));
  CHECK(output_of("hnefatafl verify " + server.url) == "ok: 1166 events, 4 games, 29 moves\n");
  CHECK(output_of("hnefatafl export --game 2 " + server.url) == output_of("hnefatafl export --game 2 data"));
  check_fails("hnefatafl export --game 9 " + server.url, "There is no game 9.");
}

TEST_CASE_METHOD(Workbench, "one game exports alone, and verify and replay open it") {
  CHECK(output_of("hnefatafl export data --game 2 | tee one.jsonl | jq -c '[.seq, .gameId]' | xargs") ==
        "[null,2] [46,2] [47,2] [48,2] [49,2] [50,2] [51,2]\n");
  CHECK(output_of("hnefatafl verify one.jsonl") == "ok: 6 events, 1 game, 1 move\n");
  CHECK(output_of("hnefatafl export one.jsonl") == read_file(path("one.jsonl")));
  CHECK(output_of("hnefatafl replay one.jsonl") == output_of("hnefatafl replay data --game 2"));
  check_fails("hnefatafl replay one.jsonl --game 1", "it holds game 2 alone");
  check_fails("hnefatafl import one.jsonl --data new", "import needs a whole log");
  check_fails("sed s/1201/1202/ one.jsonl | sed s/:17,/:18,/ | hnefatafl verify -", "should change by 17 to 1201");
  check_fails("hnefatafl export data --game 1 | sed 7d | hnefatafl verify -", "line 7: event 18: ply should be 0");
}

TEST_CASE_METHOD(Workbench, "an export reads the same however it was saved") {
  for (const char* save : {R"({ printf '\xEF\xBB\xBF'; cat; })", R"(sed 's/$/\r/')", R"(tr '\n' '\r')",
                           "sed 's/^/\\n  /'", "head -c -1", "iconv -f UTF-8 -t UTF-16", "jq -acS .",
                           "jq -c 'del(.houseLevel | nulls)'", R"({ printf '\xFE\xFF'; iconv -f UTF-8 -t UTF-16BE; })",
                           R"(sed 's/"gameId":\([0-9]\)/"GAMEID":"\1"/; s/MovePlayed/moveplayed/; s/b5b1/B5-B1/')",
                           R"(jq -c 'if .type == "MovePlayed" then del(.ply, .side, .player) else . end')"}) {
    INFO(save);
    CHECK(output_of(fmt::format("cat export.jsonl | {} | hnefatafl export -", save)) == exported);
  }
}

TEST_CASE_METHOD(Workbench, "a damaged export is reported by line, and nothing of it is imported") {
  for (const auto& [edit, cause] : std::vector<Damage>{
           {"head -c -30", "line 64: the line is cut off or damaged"},
           {"head -n 40", "line 40: the log is cut off after 39 of its 63 events"},
           {"sed 20d", "line 20: event 20 (MovePlayed in game 1) does not follow: event 19 should come here"},
           {"sed 's/$/\\r\\n/; 20s/{/[/'", "line 39: the line is cut off or damaged"},
           {"sed '$p'", "line 65: event 63 (MoveRefused in game 4) is one more than the 63"},
           {"sed 1d", "line 1: an export begins with"},
           {R"(sed '1s/"version":1/"version":4/')", "format version 4"},
           {"jq .", "jq -c"},
           {"jq -s .", "JSON list"},
           {"jq -cs .", "JSON list"},
           {"gzip", "compressed"},
           {"true", "it is empty"},
           {R"(sed '17s/depth/\xE5/')", "line 17: the text is not UTF-8"},
           {R"(sed '17s/depth/\\udc00/')", "line 17: event 16: note is not valid Unicode"},
           {"{ head -n 1; head -c 2000000 /dev/zero; }", "longer than 1048576 bytes"},
           {"sed 16s/MovePlayed/MoveMade/", "line 16: event 15: type must be one of"},
           {"sed '16s/T[0-9][0-9]:/T25:/'", "time must have a zone and look like"},
           {"sed 16s/2026-/1926-/", "between the years"},
           {"sed 16s/b5b1/b5/", "'b5' is not a move"},
           {"sed 16s/b5b1/b6b1/", "the attackers have no piece on b6"},
           {R"(sed '16s/\[\]/["c1"]/')", "no enemy to capture on c1"},
           {R"(sed '16s/\[\]/["i9"]/')", "b5b1 cannot capture 'i9'"},
           {R"(sed '16s/"elapsedMs":3/"elapsedMs":-3/')", "elapsedMs must be a whole number"},
           {R"(sed '16s/"elapsedMs":3/"elapsedMs":2e12/')", "from 0 to 1099511627776"},
           {R"(sed '16s/"gameId":1/"gameId":7/')", "the game has not started"},
           {R"(sed '55s/"gameId":3/"gameId":1/')", "the game is over"},
           {R"(sed '16s/Astrid/House-1/')", "should be those of the attackers"},
           {"sed 9s/Astrid/Nobody/", "no player named 'Nobody'"},
           {"sed '8s/Dagný 龍/Astrid/'", "is taken"},
           {R"(sed '47s/"gameId":2/"gameId":3/')", "the next gameId is 2"},
           {R"(sed '13s/"rated":true/"rated":false/')", "line 44: event 43 (GameRated in game 1) does not follow"},
           {R"(sed '14s/"ply":0/"ply":5/')", "the game is at ply 0"},
       }) {
    output_of(fmt::format("{} < export.jsonl > bad.jsonl", edit));
    check_fails("hnefatafl import bad.jsonl --data new", cause);
    CHECK_FALSE(std::filesystem::exists(path("new")));
  }
}

TEST_CASE_METHOD(Workbench, "verify names the first event that breaks a rule, though such a log still opens") {
  for (const auto& [edit, cause] : std::vector<Damage>{
           {"56s/d5d7/d5a8/", "line 56: event 55 (MovePlayed in game 3) does not follow: d5 and a8 share no rank"},
           {R"(42s/\["g5"\]/[]/)", "event 41 (MovePlayed in game 1) does not follow: i5h5 captures g5, not nothing"},
           {"43s/king_captured/resignation/", "event 42 (GameEnded in game 1) does not follow: the board says"},
           {"57s/resignation/king_escaped/", "the position does not give defenders_win by king_escaped"},
           {"50s/:1000/:999/", "the defenders still had time"},
           {"50,51s/attackers_win/defenders_win/", "only the defenders could lose on time"},
           {R"(48s/"elapsedMs":1/"elapsedMs":1000/)", "the move took 1000 ms"},
           {"44s/1216/1217/", "event 43 (GameRated in game 1) does not follow: the rating of the attackers should"},
           {"47s/1216/1300/", "never had the rating 1300"},
           {"14s/e1e3/e2d2/", "event 13 (MoveRefused in game 1) does not follow: the move is legal"},
           {"15s/not_your_turn/game_over/", "the code should be not_your_turn"},
           {"60s/Dagný 龍/Astrid/", "the player of the defenders is not in the queue"},
           {R"(1s/:63/:41/; 43,$d)", "after event 41: the last move ended game 1 as attackers_win by king_captured"},
       }) {
    output_of(
        fmt::format("sed '{}' export.jsonl > odd.jsonl; rm -rf new; hnefatafl import odd.jsonl --data new", edit));
    check_fails("hnefatafl verify odd.jsonl", cause);
  }
}

TEST_CASE_METHOD(Workbench, "import leaves a folder that holds a log alone, and leaves nothing if it cannot write") {
  check_fails("hnefatafl import export.jsonl --data data", "data: the folder already holds a log");
  CHECK(read_file(path("data/journal.db")) == read_file("tests/fixtures/format-1/journal.db"));
  check_fails("ulimit -f 8; hnefatafl import export.jsonl --data new", "cannot write the journal");
  CHECK_FALSE(std::filesystem::exists(path("new")));
  check_fails("hnefatafl import export.jsonl --data export.jsonl", "cannot use this as a data folder");
  check_fails("hnefatafl import export.jsonl --data ''", "it is empty", 2);
}

TEST_CASE_METHOD(Workbench, "a source or an output that cannot be used is named") {
  check_fails("hnefatafl verify nowhere", "nowhere: No such file or directory");
  check_fails("hnefatafl verify localhost:8080", "a URL begins with http://");
  check_fails("hnefatafl verify .", "there is no journal.db here");
  check_fails("hnefatafl verify - < data/journal.db", "a journal cannot be piped");
  check_fails("echo hello | hnefatafl verify -", "standard input: line 1: an export begins with");
  check_fails("hnefatafl export data --game 5", "there is no game 5");
  check_fails("hnefatafl export data > /dev/full", "cannot write the output: No space left on device");
  const std::string stopped = serve("").url;
  check_fails("hnefatafl verify " + stopped, stopped + ": Could");  // libcurl's own words follow.
}

}  // namespace hnefatafl::test
