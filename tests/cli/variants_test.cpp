// A second variant in a data folder, and in the commands that read one.

#include <csignal>

#include "tests/support/ashton.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {

TEST_CASE_METHOD(Workbench, "Ashton's ratings and a game's history outlast restarts, beside a release's data") {
  std::optional<ServerProcess> server(std::in_place, "--data " + path("data"));
  Client astrid(server->port, std::string(kKeyOfAstrid));
  Client bera = Client::registered(server->port, "Bera");
  ok(astrid.post("Resign"));
  const std::string leaders = astrid.get("Leaderboard").body;
  queue_for_ashton(astrid, bera);
  ok(bera.post("Resign"));
  queue_for_ashton(astrid, bera);
  play_ashton(astrid, bera, "e3f3 d1c1 f3g3 c1b1");

  // A clean stop leaves the game in the snapshot, and the first one in the archive.
  server->signal(SIGTERM);
  REQUIRE(server->wait().status == 0);
  server.emplace("--data " + path("data"));
  Client attackers(server->port, astrid.key());
  Client defenders(server->port, bera.key());
  CHECK(ok(defenders.get("Turns"))["turns"].items().at(0)["moves"].texts().size() == 4);
  CHECK(play_ashton(attackers, defenders, "g3f3 b1c1")["endReason"].text() == "repetition");
  CHECK(attackers.get("Leaderboard").body == leaders);
  const auto history = ok(attackers.get("Player?name=Astrid&variant=ashton"))["ratingHistory"].items();
  REQUIRE(history.size() == 2);
  CHECK(history[0]["elo"].integer() == 1215);
  CHECK(history[1]["elo"].integer() == 1216);
  CHECK(ok(attackers.get("Player?name=Astrid"))["ratingHistory"].items().size() == 4);
  CHECK(ok(attackers.get("Games"))["games"].items().size() == 4);
  CHECK(ok(attackers.get("Games?variant=ashton"))["games"].items().size() == 2);
  CHECK_THAT(output_of("hnefatafl verify data"), contains("6 games"));
  CHECK_THAT(output_of("hnefatafl replay " + server->url), contains("repetition") && contains("ashton"));
}

TEST_CASE_METHOD(Workbench, "the commands show and judge a stored Ashton game by its own rules") {
  std::filesystem::copy("tests/fixtures/format-3/export.jsonl", path("three.jsonl"));
  CHECK_THAT(output_of("hnefatafl replay three.jsonl --game 30 --analyse --nodes 100"),
             contains("Game 30, Ashton Tablut") && contains("draw by repetition") && contains("#  camp") &&
                 contains(" 1  . ( )[A] #  A  A  .  .  . "));
  check_fails("hnefatafl replay three.jsonl --game 30 --format otg", "OpenTafl's notation cannot state");
  CHECK(output_of("hnefatafl export three.jsonl --game 30 | hnefatafl verify -") == "ok: 9 events, 1 game, 6 moves\n");
  CHECK_THAT(output_of("hnefatafl export three.jsonl --tournament 10 | hnefatafl verify -"), starts_with("ok: "));
  CHECK_THAT(output_of("hnefatafl standings three.jsonl --tournament 10"), contains("variant  ashton"));

  for (const auto& [edit, cause] : std::vector<std::pair<std::string, std::string>>{
           {"s/repetition/agreement/", "the board says draw by repetition"},
           {R"(/GameRated/s/,"variant":"ashton"//)", "the game's variant is ashton"},
           {R"(/RatingReturned/s/,"variant":"ashton"//)", "the game's variant is ashton"},
           {R"(/GameVoided/s/,"variant":"ashton"//)", "does not repeat the game"},
           {R"(/QueueJoined/s/,"variant":"ashton"//)", "has asked for another variant"},
           {R"(/ChallengeIssued/s/,"variant":"ashton"//)", "is not its challenge's"},
           {R"(/TournamentCreated/s/,"variant":"ashton"//)", "its tournament's variant is hnefatafl"},
           {R"(/"gameId":1,/s|"startFen":"3AAA3|"startFen":"A3AA3|)", "no position of hnefatafl"},
       }) {
    check_fails(fmt::format("sed '{}' three.jsonl | hnefatafl verify -", edit), cause);
  }
}

TEST_CASE_METHOD(Workbench, "each variant has a standing ladder of its own") {
  for (const char* flags : {"--ladder", "--ladder --ladder-variant Ashton", "--ladder --ladder-variant ashton"})
    ok(Client(serve(fmt::format("--data data {}", flags)).port).get("Tournaments"));
  const ServerProcess server = serve();
  const auto standing = [&server](const std::string& query) {
    return ok(Client(server.port).get("Tournaments?standing=true" + query))["tournaments"].items();
  };
  CHECK(standing("").at(0)["tournamentId"].integer() == 1);
  CHECK(standing("&variant=ashton").at(0)["tournamentId"].integer() == 2);
  CHECK(standing("&variant=any").size() == 2);
  const auto anchors = [&](int id) {
    return output_of(
        fmt::format("curl -s {}/api/Hnefatafl/Tournament?tournamentId={} | jq -c '[.standings[].rating] | sort | .[:2] "
                    "| map(round)'",
                    server.url, id));
  };
  CHECK(anchors(1) == "[1000,1330]\n");
  CHECK(anchors(2) == "[1000,1940]\n");
  CHECK(output_of("hnefatafl organiser create Cup --variant ashton --data data --server " + server.url) == "3\n");
  CHECK(output_of(fmt::format("hnefatafl standings {} --json | jq -r .variant", server.url)) == "ashton\n");
}

}  // namespace hnefatafl::test
