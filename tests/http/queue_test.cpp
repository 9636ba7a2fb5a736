
#include <set>

#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {

using namespace std::chrono_literals;

TEST_CASE_METHOD(TestServer, "the queue's replies keep their fixed fields and messages") {
  Client astrid = Client::registered(port(), "Astrid");
  CHECK_FALSE(astrid.get("QueueStatus?wait=30")["queued"].boolean());
  CHECK(ok(astrid.post("Queue", R"({"wantOpponent":"ai","wantSide":"defenders"})")).dump() ==
        R"({"queued":true,"message":"You are in the queue. Poll /api/Hnefatafl/QueueStatus to check for a match."})");
  CHECK(ok(astrid.get("QueueStatus?wait=0.01")).dump() ==
        R"({"matched":false,"queued":true,"message":"Still waiting for an opponent."})");
  CHECK(ok(astrid.post("LeaveQueue")).dump() == R"({"message":"You have left the queue."})");
  CHECK(ok(astrid.post("LeaveQueue")).dump() == R"({"message":"You have left the queue."})");
  CHECK_THAT(astrid.get("QueueStatus")["message"].text(), contains("not in the queue"));
}

TEST_CASE_METHOD(TestServer, "a held QueueStatus ends on a match, or on leaving") {
  Client astrid = Client::registered(port(), "Astrid");
  ok(astrid.post("Queue", R"({"wantSide":"defenders"})"));
  astrid.send("GET", "QueueStatus?wait=1e9");
  REQUIRE(astrid.is_held());
  SECTION("a match") {
    ok(Client::registered(port(), "Dag").post("Queue"));
    CHECK(ok(astrid.receive()).dump() ==
          R"({"matched":true,"gameId":1,"side":"defenders","opponentName":"Dag","opponentElo":1200,"yourElo":1200,)"
          R"("variant":"hnefatafl"})");
  }
  SECTION("leaving") {
    ok(astrid.twin().post("LeaveQueue"));
    CHECK_FALSE(astrid.receive()["queued"].boolean());
  }
}

TEST_CASE_METHOD(TestServer, "a match stands until the player queues again") {
  Match match(port());
  const HttpReply again = match.attackers.post("Queue");
  CHECK(again.verdict() == "409 already_playing");
  CHECK(again["gameId"].integer() == match.game);
  CHECK(match.attackers.post("LeaveQueue")["activeGameId"].integer() == match.game);

  ok(match.attackers.post("Resign"));
  CHECK(match.attackers.get("QueueStatus")["gameId"].integer() == match.game);
  CHECK_FALSE(ok(match.attackers.post("LeaveQueue")).has("activeGameId"));
  ok(match.attackers.post("Queue"));
  CHECK_FALSE(match.attackers.get("QueueStatus")["matched"].boolean());
  CHECK(match.attackers.get("Game")["status"].text() == "defenders_win");
}

TEST_CASE_METHOD(TestServer, "two players who take any side get both sides over time") {
  Client astrid = Client::registered(port(), "Astrid");
  Client dag = Client::registered(port(), "Dag");
  std::set<std::string> sides;
  for (int game = 0; game < 16; ++game) {
    ok(astrid.post("Queue"));
    ok(dag.post("Queue"));
    sides.insert(astrid.get("QueueStatus")["side"].text());
    ok(dag.post("Resign"));
  }
  CHECK(sides.size() == 2);
}

TEST_CASE_METHOD(TestServer, "a player alone meets House-2 after the house wait, and a level at once") {
  Client astrid = Client::registered(port(), "Astrid");
  ok(astrid.post("Queue", R"({"wantSide":"defenders"})"));
  pass(5s);
  CHECK(astrid.get("QueueStatus")["opponentName"].text() == "House-2");
  CHECK(astrid.get("Game?wait=30")["totalMoves"].integer() == 1);

  Client dag = Client::registered(port(), "Dag");
  CHECK(dag.post("Queue", R"({"level":6})").verdict() == "400 bad_request");
  ok(dag.post("Queue", R"({"level":"3","wantSide":"attackers"})"));
  CHECK(dag.get("Game")["opponentName"].text() == "House-3");
  CHECK(dag.post("Move", R"({"move":"e2d2","wait":30})")["totalMoves"].integer() == 2);
}

TEST_CASE("a client that hangs up on a held QueueStatus is given no house game") {
  TestServer server({.house_wait = 200ms});
  Client stayer = Client::registered(server.port(), "Stayer");
  Client leaver = Client::registered(server.port(), "Leaver");
  ok(leaver.post("Queue", R"({"wantSide":"attackers"})"));
  ok(stayer.post("Queue", R"({"wantSide":"attackers"})"));
  leaver.send("GET", "QueueStatus?wait=30");
  REQUIRE(leaver.is_held());
  leaver = leaver.twin();
  stayer.send("GET", "QueueStatus?wait=30");
  // The matchmaker has now also dealt with any poll that the leaver left behind.
  REQUIRE_FALSE(stayer.twin().get("QueueStatus")["matched"].boolean());

  server.pass(200ms);
  CHECK(stayer.receive()["matched"].boolean());
  CHECK(stayer.post("Queue").verdict() == "409 already_playing");
  CHECK(events_of<events::GameStarted>(server.log()).size() == 1);
}

}  // namespace hnefatafl::test
