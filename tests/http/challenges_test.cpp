#include <fmt/core.h>

#include "engine/rules/fen.h"
#include "events/audit/verifier.h"
#include "tests/actors/field.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"
#include "tests/support/eventually.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;

struct Friends : TestServer {
  Friends() : TestServer({.organiser_key = "organiser"}, {}) {}

  void verify_log() {
    LiveLogReader reader(log());
    verify(reader);
  }

  std::string status_of(std::int64_t id) {
    return ok(astrid.get(fmt::format("Challenge?challengeId={}", id)))["status"].text();
  }

  Client astrid = Client::registered(port(), "Astrid");
  Client dag = Client::registered(port(), "Dag");
  Client ylva = Client::registered(port(), "Ylva");
  Client organiser{port(), "organiser"};
};

TEST_CASE_METHOD(Friends, "a challenge wakes its opponent, who alone can take it, on its terms") {
  dag.send("GET", "Challenges?wait=30");
  REQUIRE(dag.is_held());
  CHECK(
      ok(astrid.post("Challenge", R"({"opponent":" dAG ","wantSide":"Defenders","timeControl":"30+2"})"))["challengeId"]
          .integer() == 1);
  CHECK(ok(dag.receive())["incoming"].items().at(0)["challenger"].text() == "Astrid");
  CHECK(ok(astrid.get("Challenges"))["outgoing"].items().size() == 1);
  for (Client* other : {&astrid, &ylva})
    CHECK(other->post("AcceptChallenge?challengeId=1").verdict() == "403 forbidden");
  CHECK(ylva.post("DeclineChallenge?challengeId=1").verdict() == "403 forbidden");

  astrid.send("GET", "Challenge?challengeId=1&wait=30");
  REQUIRE(astrid.is_held());
  for (int tries = 0; tries < 2; ++tries) CHECK(ok(dag.post("AcceptChallenge?challengeId=1"))["gameId"].integer() == 1);
  CHECK(ok(astrid.receive())["gameId"].integer() == 1);
  CHECK(ok(dag.get("Challenges"))["incoming"].items().empty());
  CHECK(astrid.post("DeclineChallenge?challengeId=1").json()["gameId"].integer() == 1);

  const Json turn = ok(dag.get("Turns"))["turns"].items().at(0);
  CHECK(turn["challengeId"].integer() == 1);
  CHECK(turn["incrementMs"].integer() == 2000);
  CHECK_FALSE(ok(dag.get("Replay?gameId=1"))["rated"].boolean());
  // The queue knows nothing of it.
  CHECK(dag.get("Game").verdict() == "404 not_found");
  CHECK(dag.post("Queue?level=1").verdict() == "200");
  verify_log();
}

TEST_CASE_METHOD(Friends, "of many takers of one link, one gets the game") {
  std::vector<Client> takers;
  while (takers.size() < 8) takers.push_back(Client::registered(port(), fmt::format("t{}", takers.size())));
  for (int id = 1; id <= 20; ++id) {
    ok(astrid.post("Challenge"));
    std::atomic<int> games = 0;
    at_once(takers.size(), [&](std::size_t i) {
      if (takers[i].post(fmt::format("AcceptChallenge?challengeId={}", id)).status == 200) ++games;
    });
    CHECK(games == 1);
  }
  CHECK(events_of<events::GameStarted>(log()).size() == 20);
  verify_log();
}

TEST_CASE_METHOD(Friends, "accepting against withdrawing or expiry has one outcome") {
  const bool withdraws = GENERATE(true, false);
  for (int id = 1; id <= 30; ++id) {
    ok(astrid.post("Challenge?opponent=Dag&expiresIn=1&moveTimeMs=3600000"));
    const std::string query = fmt::format("?challengeId={}", id);
    std::array<bool, 2> has_won{};
    at_once(2, [&](std::size_t i) {
      if (i == 1 && !withdraws) return pass(1s);
      has_won.at(i) =
          (i == 0 ? dag.post("AcceptChallenge" + query) : astrid.post("DeclineChallenge" + query)).status == 200;
    });
    const Json outcome = ok(astrid.get("Challenge" + query + "&wait=30"));
    CHECK(outcome["status"].text() == (has_won[0] ? "accepted" : withdraws ? "withdrawn" : "expired"));
    CHECK(outcome["gameId"].is_null() != has_won[0]);
    CHECK(has_won[1] == (withdraws && !has_won[0]));
  }
  verify_log();
}

TEST_CASE_METHOD(Friends, "a challenge ends by refusal, by time or by a ban, and outlives its actor") {
  for (const char* name : {"Dag", "Dag&expiresIn=60", "Ylva", "Dag"})
    ok(astrid.post(std::string("Challenge?opponent=") + name));
  for (int tries = 0; tries < 2; ++tries)
    CHECK(ok(dag.post("DeclineChallenge?challengeId=1"))["status"].text() == "declined");
  CHECK_THAT(dag.post("AcceptChallenge?challengeId=1").body, contains("has been declined"));
  pass_unnoticed(60s);
  CHECK_THAT(dag.post("AcceptChallenge?challengeId=2").body, contains("has expired"));
  ok(organiser.post("BanPlayer?player=Ylva&banned=true"));
  CHECK(ok(astrid.get("Challenge?challengeId=3&wait=30"))["status"].text() == "expired");
  CHECK(astrid.post("Challenge?opponent=Ylva").verdict() == "409 wrong_state");
  system().kill(actors::Role::matchmaker);
  eventually([&] { return dag.post("AcceptChallenge?challengeId=4").status == 200; });
  CHECK(status_of(4) == "accepted");
  verify_log();
}

TEST_CASE_METHOD(Friends, "a rated challenge counts once both have moved, and a position of one's own never does") {
  const auto play = [&](std::int64_t id, int plies) {
    ok(astrid.post("Challenge?opponent=Dag&rated=true&wantSide=attackers"));
    ok(dag.post(fmt::format("AcceptChallenge?challengeId={}", id)));
    if (plies > 0) ok(astrid.post(fmt::format("Move?gameId={}&move=e2d2", id)));
    if (plies > 1) ok(dag.post(fmt::format("Move?gameId={}&move=e4h4", id)));
    ok(dag.post(fmt::format("Resign?gameId={}", id)));
    return ok(astrid.get("Me"))["elo"].integer();
  };
  CHECK(play(1, 1) == 1200);
  CHECK(play(2, 2) == 1216);
  const std::string fen = R"("fen":"4K4/9/9/9/9/9/1A7/9/9 d 0 1")";
  CHECK_THAT(astrid.post("Challenge", fmt::format(R"({{{},"rated":true}})", fen)).body, contains("cannot be rated"));
  const Json taken =
      ok(astrid.post("Challenge", fmt::format(R"({{{},"opponent":"house-1","wantSide":"defenders"}})", fen)));
  CHECK(ok(astrid.post(fmt::format("Move?gameId={}&move=e9a9", taken["gameId"].integer())))["eloChange"].is_null());
  ok(organiser.post("Settings?openRatedTournaments=false"));
  CHECK(astrid.post("Challenge?opponent=Dag&rated=true").verdict() == "403 forbidden");
  verify_log();
}

TEST_CASE_METHOD(Friends, "two who ask for the same rematch get one game, with the sides swapped") {
  ok(astrid.post("Challenge?opponent=Dag&opening=book&wantSide=attackers&timeControl=7"));
  ok(dag.post("AcceptChallenge?challengeId=1"));
  CHECK(astrid.post("Challenge?rematchOf=1").verdict() == "409 wrong_state");
  ok(dag.post("Resign?gameId=1"));
  CHECK(ylva.post("Challenge?rematchOf=1").verdict() == "403 forbidden");
  for (int clicks = 0; clicks < 2; ++clicks)
    CHECK(ok(astrid.post("Challenge?rematchOf=1"))["challengeId"].integer() == 2);
  CHECK(ok(dag.post("Challenge?rematchOf=1"))["gameId"].integer() == 2);
  const auto games = events_of<events::GameStarted>(log());
  REQUIRE(games.size() == 2);
  CHECK(games[1].terms == games[0].terms);
  CHECK(games[1].terms.start != engine::start_position());
  CHECK(games[1].seats.defenders == games[0].seats.attackers);
}

TEST_CASE_METHOD(Friends, "a bad challenge names its fault, and each limit holds") {
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"opponent":"astrid"})", "yourself"},
           {R"({"opponent":"Nobody"})", "Nobody"},
           {R"({"oponent":"Dag"})", "oponent"},
           {R"({"fen":"9/9"})", "fen: "},
           {R"({"fen":"K8/9/9/9/9/9/1A7/9/9 a 0 1"})", "over already"},
           {R"({"fen":"4K4/9/9/9/9/9/1A7/9/9 d 0 1","opening":"book"})", "not both"},
           {R"({"timeControl":"1+1","moveTimeMs":5})", "not both"},
           {R"({"expiresIn":86401})", "expiresIn"},
           {R"({"rematchOf":1,"opponent":"Dag"})", "rematchOf takes"}}) {
    INFO(body);
    CHECK_THAT(astrid.post("Challenge", body).json()["error"].text(), contains(cause));
  }
  CHECK(astrid.get("Challenge?challengeId=1").verdict() == "404 not_found");
  for (std::size_t i = 0; i < events::kMostOutgoingChallenges; ++i) ok(astrid.post("Challenge"));
  CHECK(astrid.post("Challenge").json()["code"].text() == "limit_reached");
  for (std::uint32_t id = 1; id <= events::kMostChallengeGames; ++id)
    ok(dag.post(fmt::format("AcceptChallenge?challengeId={}", id)));
  CHECK(dag.post("Challenge?opponent=House-1").json()["code"].text() == "limit_reached");
  ok(dag.post("Resign?gameId=1"));
  CHECK(dag.post("Challenge?opponent=House-1").verdict() == "200");
}

TEST_CASE_METHOD(Friends, "Turns tells once of each challenge, invitation and end, and wakes for it") {
  std::int64_t after = ok(dag.get("Turns"))["next"].integer();
  const auto news_from = [&](const std::function<void()>& act) {
    dag.send("POST", fmt::format("Moves?after={}&wait=30", after));
    REQUIRE(dag.is_held());
    act();
    const Json reply = ok(dag.receive());
    after = reply["next"].integer();
    CHECK(reply["endedComplete"].boolean());
    return fmt::format("{} {} {}", reply["challenges"].items().size(), reply["invitations"].items().size(),
                       reply["ended"].items().size());
  };
  CHECK(news_from([&] { ok(astrid.post("Challenge?opponent=Dag&wantSide=attackers")); }) == "1 0 0");
  CHECK(news_from([&] { ok(astrid.post("Tournaments", R"({"name":"Cup","invited":["DAG","Later"]})")); }) == "0 1 0");
  ok(dag.post("AcceptChallenge?challengeId=1"));
  CHECK(news_from([&] { ok(astrid.post("Resign?gameId=1")); }) == "0 0 1");
  CHECK(ok(dag.get("Turns"))["ended"].items().at(0).dump() ==
        R"({"gameId":1,"yourSide":"defenders","opponentName":"Astrid","status":"defenders_win",)"
        R"("endReason":"resignation","tournamentId":null,"challengeId":1,"variant":"hnefatafl"})");

  Client later = Client::registered(port(), "later");
  CHECK(ok(later.get("Turns"))["invitations"].items().at(0)["creator"].text() == "Astrid");
  ok(later.post("JoinTournament?tournamentId=1"));
  CHECK(ok(later.get("Turns"))["invitations"].items().empty());
  // A client that keeps no cursor is still held, whatever old news it has.
  dag.send("GET", "Turns?wait=30");
  CHECK(dag.is_held());
}

}  // namespace
}  // namespace hnefatafl::test
