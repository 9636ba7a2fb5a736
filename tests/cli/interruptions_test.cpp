// Real processes that are stopped or restarted in the middle of a game.

#include <csignal>

#include "tests/support/engines.h"

namespace hnefatafl::test {

TEST_CASE_METHOD(Workbench, "a stopped server gives the time back, and then says who overran") {
  const ServerProcess server = serve("--move-timeout 2 --log-level info");
  Match match(server.port);
  server.signal(SIGSTOP);
  match.attackers.send("POST", "Move", R"({"move":"e2d2","wait":30})");
  // The pause lasts until another server has had a player lose on the same clock.
  const ServerProcess running = serve("--move-timeout 2");
  REQUIRE(Match(running.port).defenders.get("Game?wait=30")["endReason"].text() == "timeout");
  server.signal(SIGCONT);

  CHECK(match.attackers.receive()["status"].text() == "attackers_win");
  CHECK_THAT(server.errors(), contains("[warning] the server stalled for ") &&
                                  contains(R"("Dag" (player 7) lost game 1 on time, and never fetched the turn)"));
  CHECK_THAT(output_of("hnefatafl replay --game 1 " + server.url),
             contains("INTERRUPTED: the server stalled for ") && contains("NEVER FETCHED"));
  output_of("hnefatafl verify " + server.url);
}

TEST_CASE_METHOD(Workbench, "after a restart a clock waits until its player has fetched the turn, but not for ever") {
  const std::string options = "--data games --move-timeout 1 ";
  std::string key;
  {
    const ServerProcess first = serve(options);
    key = Match(first.port).attackers.key();
  }
  const bool reconnects = GENERATE(true, false);
  const ServerProcess server = serve(options + (reconnects ? "" : "--reconnect-time 0.1"));
  Client attackers(server.port, key);
  if (reconnects) {
    REQUIRE(Match(serve("--move-timeout 1.1").port).defenders.get("Game?wait=30")["endReason"].text() == "timeout");
    CHECK(ok(attackers.get("Game"))["timeLeftMs"]["attackers"].integer() == 1000);
    CHECK(ok(attackers.get("Events?gameId=1&after=11&wait=10"))["events"].items().at(0)["type"].text() == "GameEnded");
  }
  eventually([&] { return attackers.get("Replay?gameId=1")["status"].text() == "defenders_win"; });
  const Json replay = ok(attackers.get("Replay?gameId=1"));
  CHECK(replay["turnFetched"].dump() == (reconnects ? "true" : "null"));
  CHECK(replay["interruptions"].items().at(0)["cause"].text() == "restart");
}

TEST_CASE_METHOD(EngineBench, "the time for which the tournament command is stopped is on no engine's clock") {
  const std::string stopper = engine("stopper", "kill -s STOP $PPID; sleep 1; kill -s CONT $PPID; echo bestmove a1a1");
  const Json standings(output_of(
      "hnefatafl tournament --engine random --games 2 --concurrency 1 --tc 0.8 --json --data runs" + stopper));
  CHECK(standings["endings"].dump() == R"({"illegal_move":2})");
  CHECK_THAT(output_of("hnefatafl verify runs; hnefatafl replay runs --game 1"), contains("INTERRUPTED"));
}

}  // namespace hnefatafl::test
