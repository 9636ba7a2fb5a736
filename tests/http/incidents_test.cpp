// What the log and /healthz say when something has gone wrong.

#include <fmt/core.h>

#include <future>

#include "actors/runner/coordinator.h"
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {

using namespace std::chrono_literals;

TEST_CASE_METHOD(TestServer, "a timeout says whether the loser was ever given that turn") {
  const auto [route, was_given] = GENERATE(table<std::string, bool>(
      {{"Me", false}, {"Replay?gameId=1", false}, {"Turns?after=11", false}, {"Game", true}, {"Turns", true}}));
  Match match(port());
  ok(match.defenders.get("Game"));
  ok(match.attackers.move("e2d2"));
  ok(match.attackers.get("Game"));
  ok(match.defenders.get(route));
  CHECK(match.defenders.get("Replay?gameId=1")["turnFetched"].is_null());
  pass(600s);
  REQUIRE(match.attackers.get("Game?wait=30")["endReason"].text() == "timeout");
  CHECK(match.defenders.get("Replay?gameId=1")["turnFetched"].boolean() == was_given);
}

TEST_CASE_METHOD(TestServer, "a move that is a bad request is kept in its game, with the cause") {
  const auto [route, body, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"Move", R"({"move":"e2d2",})", "JSON"},
      {"Move", R"({"mov":"e2d2"})", "move"},
      {"Move", R"({"move":"e2d2","ply":-1})", "ply"},
      {"Move", R"({"move":"e2d2","gameId":"first"})", "gameId"},
      {"Moves", R"({"moves":[{"gameId":1,"move":7.5,"ply":0}]})", "move"},
      {"Moves", R"({"moves":"e2d2"})", "moves"},
  }));
  INFO(body);
  Match match(port());
  for (int i = 0; i < 20; ++i) CHECK_THAT(match.attackers.post(route, body).body, contains("bad_request"));
  Client::registered(port(), "Stranger").post(route, body);
  const auto rejected = [&] { return ok(match.defenders.get("Replay?gameId=1"))["rejected"].items(); };
  REQUIRE(rejected().size() == 16);
  CHECK(rejected()[0]["code"].text() == "bad_request");
  CHECK(rejected()[0]["side"].text() == "attackers");
  CHECK(rejected()[0]["error"].is_null());
  ok(match.attackers.post("Resign"));
  CHECK_THAT(rejected()[0]["error"].text(), contains(cause));
  CHECK(match.attackers.get("Game")["totalMoves"].integer() == 0);
}

TEST_CASE("a stall of the HTTP thread is on no clock, and in the replay of each active game") {
  TestServer server({.gives_back_stalls = true}, {});
  Match over(server.port(), "Early", "Bird");
  ok(over.attackers.post("Resign"));
  Match match(server.port());
  ok(match.attackers.move("e2d2"));
  server.pass(1h);
  const auto interruptions = [&](std::string_view query) {
    return ok(match.attackers.get(fmt::format("Replay?{}", query)))["interruptions"].dump();
  };
  eventually([&] { return interruptions("gameId=2") != "[]"; });
  CHECK(ok(match.defenders.move("e3h3"))["timeLeftMs"]["attackers"].integer() == 600'000);
  CHECK(interruptions("gameId=2") == R"([{"ply":1,"cause":"stall","lengthMs":3600000}])");
  CHECK(interruptions("gameId=2&ply=0") == "[]");
  CHECK(interruptions("gameId=1") == "[]");
}

TEST_CASE_METHOD(TestServer, "/healthz fails while an actor keeps dying") {
  for (std::uint64_t deaths = 0; deaths < 3; ++deaths) {
    CHECK(fetch(port(), "/healthz").status == 200);
    system().kill(actors::Role::director);
    eventually([&] { return system().restarts() > deaths; });
  }
  const HttpReply sick = fetch(port(), "/healthz");
  CHECK(sick.verdict() == "503 unavailable");
  CHECK_THAT(sick.body, contains("the tournament director keeps dying"));
  pass(10s);
  CHECK(fetch(port(), "/healthz").status == 200);
}

TEST_CASE_METHOD(TestServer, "a coordinator starts again after an exception, and gives up if that keeps coming") {
  Client creator = Client::registered(port(), "Astrid");
  ok(creator.post("Tournaments", R"({"name":"Cup","house":[1]})"));
  for (const char* step : {"JoinTournament", "StartTournament"}) ok(creator.post(step, R"({"tournamentId":1})"));
  std::promise<std::string> fault;
  std::once_flag once;
  // It knows no engine for the games that it finds.
  const actors::Coordinator coordinator(actor_system(), system(),
                                        {.tournament = events::TournamentId{1},
                                         .callbacks = {.on_notice = nullptr, .on_end = [&](const std::string& cause) {
                                                         std::call_once(once, [&] { fault.set_value(cause); });
                                                       }}});
  CHECK_THAT(fault.get_future().get(), starts_with("the coordinator keeps failing: "));
}

}  // namespace hnefatafl::test
