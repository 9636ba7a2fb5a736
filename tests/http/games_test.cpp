
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;

struct Playing : TestServer {
  Match match{port()};
  Client& attackers = match.attackers;
  Client& defenders = match.defenders;
};

}  // namespace

TEST_CASE_METHOD(Playing, "the generated games end over HTTP as they do in the vectors") {
  const auto games = read_vectors("games.jsonl");
  for (const Json& vector : games) {
    const auto moves = words_of(vector["moves"].text());
    std::optional<Json> last;
    for (std::size_t ply = 0; ply < moves.size(); ++ply) last = ok(match.mover_at(ply).move(moves[ply]));
    const Json game = last.value();
    CHECK(game["fen"].text() == vector["fen"].text());
    CHECK(game["status"].text() == vector["status"].text());
    CHECK(game["gameResult"].text() == vector["status"].text());
    CHECK(game["endReason"].text() == vector["reason"].text());
    CHECK(game["moveHistory"].texts() == moves);
    CHECK(game["eloChange"].type() == "integer");
    match.start();
  }
  const auto leaders = ok(attackers.get("Leaderboard")).items();
  REQUIRE(leaders.size() == 2);
  CHECK(leaders[0]["elo"].integer() + leaders[1]["elo"].integer() == 2400);
  CHECK(leaders[0]["wins"].integer() + leaders[0]["losses"].integer() + leaders[0]["draws"].integer() ==
        std::ssize(games));
}

TEST_CASE_METHOD(Playing, "Game shows each player their own side of it") {
  pass(1500ms);
  CHECK(ok(defenders.get("Game")).dump() ==
        R"({"gameId":1,"yourSide":"defenders","opponentName":"Astrid","yourElo":1200,"opponentElo":1200,)"
        R"("fen":"3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1","attackersToMove":true,"isYourTurn":false,)"
        R"("status":"active","moveHistory":[],"legalMoves":[],"totalMoves":0,)"
        R"("startFen":"3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1",)"
        R"("board":["...AAA...","....A....","....D....","A...D...A","AADDKDDAA","A...D...A","....D....","....A....",)"
        R"("...AAA..."],"gameResult":null,"endReason":null,"eloChange":null,)"
        R"("timeLeftMs":{"attackers":598500,"defenders":600000},"incrementMs":null,"tournamentId":null,)"
        R"("paused":false,"voided":false,"variant":"hnefatafl"})");
  CHECK(attackers.get("Game?gameId=1")["legalMoves"].items().size() == 72);
  CHECK(attackers.move("e2d2")["board"].texts().at(7) == "...A.....");
}

TEST_CASE_METHOD(Playing, "wait ends on the caller's turn or the game's end") {
  defenders.send("GET", "Game?wait=30");
  REQUIRE(defenders.is_held());
  attackers.send("POST", "Move", R"({"move":"e2d2","wait":30})");
  CHECK(defenders.receive()["isYourTurn"].boolean());
  REQUIRE(attackers.is_held());
  SECTION("a move") {
    ok(defenders.move("e3h3"));
    CHECK(attackers.receive()["moveHistory"].dump() == R"(["e2d2","e3h3"])");
  }
  SECTION("a resignation") {
    CHECK(ok(defenders.post("Resign", R"({"gameId":1})")).dump() ==
          R"({"message":"You have resigned.","result":"attackers_win","gameId":1,"variant":"hnefatafl"})");
    CHECK(attackers.receive()["eloChange"].integer() == 16);
  }
  SECTION("a timeout") {
    pass(600s);
    const Json game = ok(attackers.receive());
    CHECK(game["endReason"].text() == "timeout");
    CHECK(game["timeLeftMs"]["defenders"].integer() == 0);
  }
}

TEST_CASE_METHOD(Playing, "a wait that runs out answers as usual") {
  CHECK_FALSE(defenders.get("Game?wait=0.02")["isYourTurn"].boolean());
  CHECK(attackers.post("Move", R"({"move":"e2d2","wait":0.02})")["totalMoves"].integer() == 1);
}

TEST_CASE_METHOD(Playing, "a move past its deadline loses although no timer has fired") {
  pass_unnoticed(600s);
  CHECK(attackers.move("e2d2").verdict() == "409 game_over");
  const Json game = ok(attackers.get("Game"));
  CHECK(game["status"].text() == "defenders_win");
  CHECK(game["totalMoves"].integer() == 0);
}

TEST_CASE_METHOD(Playing, "a move with its ply can be sent again, even after the end") {
  const char* body = R"({"gameId":1,"move":"e2d2","ply":0,"note":"eval +0.3 é"})";
  CHECK(attackers.post("Move", body)["totalMoves"].integer() == 1);
  CHECK(attackers.post("Move", body)["totalMoves"].integer() == 1);
  ok(defenders.post("Resign"));
  const HttpReply late = attackers.post("Move", body);
  CHECK(late["eloChange"].integer() == 16);
  CHECK(defenders.post("Resign").verdict() == "409 game_over");
  CHECK(events_of<events::MoveNoted>(log()) == std::vector{events::MoveNoted{events::GameId{1}, "eval +0.3 é"}});
}

TEST_CASE_METHOD(Playing, "an earlier game keeps the ratings that it began with") {
  ok(attackers.post("Resign"));
  match.start();
  CHECK(attackers.get("Game")["yourElo"].integer() == 1184);
  CHECK(attackers.get("Game?gameId=1")["yourElo"].integer() == 1200);
}

TEST_CASE("Move without wait shows the game as that move left it") {
  TestServer server;
  Client player = Client::registered(server.port(), "Astrid");
  for (int game = 0; game < 50; ++game) {
    ok(player.post("Queue", R"({"level":1,"wantSide":"attackers"})"));
    CHECK(player.move("e2d2")["moveHistory"].dump() == R"(["e2d2"])");
    ok(player.post("Resign"));
  }
}

TEST_CASE("no reply shows an event before it is committed") {
  TestServer server({}, events::Log::Commit::by_call);
  events::Log& log = server.log();
  const auto commit_at = [&](events::Seq seq) {
    eventually([&] { return log.head(events::Head::appended) == seq; });
    log.commit(seq);
  };
  commit_at(5);
  Client client(server.port());
  client.send("POST", "Register", R"({"displayName":"Astrid"})");
  eventually([&] { return log.head(events::Head::appended) == 6; });
  CHECK(Client(server.port()).get("Player?name=Astrid").verdict() == "404 not_found");
  CHECK_FALSE(client.socket().has_input());
  log.commit(6);

  Client player(server.port(), client.receive()["apiKey"].text());
  player.send("POST", "Queue", R"({"level":1,"wantSide":"attackers"})");
  commit_at(8);
  ok(player.receive());

  // The end is event 9, and a reply that shows it also waits for the rating, event 10.
  player.send("POST", "Resign");
  eventually([&] { return log.head(events::Head::appended) == 10; });
  CHECK(player.twin().get("Game")["status"].text() == "active");
  log.commit(9);
  Client reader = player.twin();
  reader.send("GET", "Game");
  ok(client.get("Docs"));
  CHECK_FALSE(player.socket().has_input());
  CHECK_FALSE(reader.socket().has_input());
  log.commit(10);
  CHECK(player.receive().verdict() == "200");
  CHECK(reader.receive()["eloChange"].integer() == -16);
}

}  // namespace hnefatafl::test
