#include <fmt/core.h>

#include "events/formats/timestamp.h"
#include "tests/support/catch.h"
#include "tests/support/recorded_events.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;

struct Classroom : TestServer {
  Classroom() : TestServer({.organiser_key = "Teachers-Own-Key"}, {}) {}

  events::Seq head() { return log().head(events::Head::committed); }

  /// Sends it twice, as a double click would. The second must change nothing.
  Json act(std::string_view route, std::string_view body) {
    ok(organiser.post(route, body));
    const events::Seq after = head();
    Json again = ok(organiser.post(route, body));
    CHECK(head() == after);
    return again;
  }

  Client organiser{port(), "teachers-own-KEY"};
  Client visitor{port()};
  Match match{port()};
};

}  // namespace

TEST_CASE_METHOD(Classroom, "the organiser's routes take no other key, and then change nothing") {
  ok(match.defenders.post("Tournaments", R"({"name":"Cup"})"));
  const events::Seq before = head();
  const std::string body = R"({"player":"Dag","displayName":"X","gameId":1,"tournamentId":1,"reason":"r"})";
  for (const auto& route :
       words_of("IssueKey RenamePlayer BanPlayer VoidGame VoidTournament AddEntrant Settings PauseTournament "
                "ResumeTournament RemoveEntrant ReinstateEntrant StartTournament CancelTournament")) {
    INFO(route);
    CHECK(match.attackers.post(route, body).verdict() == "403 forbidden");
    CHECK(visitor.post(route, body).verdict() == "401 unauthorized");
    CHECK(Client(port(), "wrong").post(route, body).verdict() == "401 unauthorized");
  }
  CHECK(match.defenders.post("AddEntrant", body).verdict() == "403 forbidden");
  CHECK(match.attackers.get("Players").verdict() == "403 forbidden");
  CHECK(organiser.post("JoinTournament", body).verdict() == "403 forbidden");
  CHECK(head() == before);

  for (const char* header :
       {"Authorization: Bearer Teachers-Own-Key\r\n", "Cookie: hnefatafl_key=teachers-own-key\r\n"})
    ok(visitor.get("Players", header));
  CHECK(
      visitor.post("BanPlayer", body, "Cookie: hnefatafl_key=teachers-own-key\r\nOrigin: http://other\r\n").verdict() ==
      "403 forbidden");
  CHECK(ok(visitor.post("Login", R"({"apiKey":"Teachers-Own-Key"})"))["organiser"].boolean());
  const TestServer without_key;
  CHECK_THAT(Client(without_key.port(), "any").get("Players")["error"].text(), contains("--organiser-key"));
}

TEST_CASE_METHOD(Classroom, "Players says who is connected, and how busy") {
  pass(11s);
  for (int i = 0; i < 30; ++i) ok(match.defenders.get("Me"));
  const Json busiest = ok(organiser.get("Players?sort=requestRate&limit=1"));
  CHECK(busiest["total"].integer() == 7);
  CHECK(busiest["players"].items().at(0)["displayName"].text() == "Dag");
  CHECK(busiest["players"].items().at(0)["requestRate"].number() == 3);
  const Json astrid = ok(organiser.get("Players?name=STR&connected=false"))["players"].items().at(0);
  CHECK(astrid["lastSeen"].text() == events::iso_8601(kMorning));
  CHECK(astrid["requestRate"].number() == 0);

  match.defenders.send("GET", "Turns?wait=30");
  REQUIRE(match.defenders.is_held());
  pass(20s);
  CHECK(ok(organiser.get("Players?name=dag"))["players"].items().at(0)["connected"].boolean());
}

TEST_CASE_METHOD(Classroom,
                 "a key is issued in place of a lost one, and for a new account when registration is closed") {
  CHECK_FALSE(act("Settings", R"({"openRegistration":false})")["openRegistration"].boolean());
  CHECK(visitor.post("Register?displayName=Eir").verdict() == "403 forbidden");
  CHECK(organiser.post("IssueKey?player=Eir").verdict() == "404 not_found");
  CHECK(organiser.post("IssueKey?player=House-1").verdict() == "400 bad_request");
  Client eir(port(), ok(organiser.post("IssueKey?player=Eir&create=true"))["apiKey"].text());
  CHECK(ok(eir.get("Me"))["displayName"].text() == "Eir");

  const HttpReply issued = organiser.post("IssueKey", R"({"player":" astrid ","reason":"Lost"})");
  CHECK_FALSE(issued.headers.contains("set-cookie"));
  CHECK(match.attackers.get("Me").verdict() == "401 unauthorized");
  ok(Client(port(), issued["apiKey"].text()).move("e2d2"));
  act("IssueKey", fmt::format(R"({{"player":"Dag","chosenKey":"{:a<48}"}})", ""));
  CHECK(organiser.post("IssueKey", fmt::format(R"({{"player":"Eir","chosenKey":"{:a<48}"}})", "")).verdict() ==
        "400 bad_request");
  for (const std::string& key : {eir.key(), organiser.key()})
    CHECK(organiser.post("IssueKey?player=Eir&reason=was+" + key).verdict() == "400 bad_request");
  CHECK_THAT(visitor.get("Events").body,
             contains(R"("type":"KeyIssued","player":"Astrid","by":"organiser","creator":null,"reason":"Lost")") &&
                 !contains(issued["apiKey"].text()));
}

TEST_CASE_METHOD(Classroom, "no reply shows a name that has been changed, and its invitation stays") {
  ok(match.attackers.post("Tournaments",
                          R"({"name":"Cup","invited":["DAG"],"sprt":{"elo0":0,"elo1":5,"candidate":"dag"}})"));
  ok(match.defenders.post("Resign"));
  CHECK(organiser.post("RenamePlayer?player=Dag&displayName=astrid").verdict() == "409 name_taken");
  act("RenamePlayer", R"({"player":"dag","displayName":"Dagger"})");
  CHECK(act("RenamePlayer", R"({"player":"Dagger","displayName":"s39"})")["displayName"].text() == "s39");
  ok(match.defenders.post("JoinTournament?tournamentId=1"));
  for (const auto& route :
       words_of("Events Games Replay?gameId=1 Replay?gameId=1&format=otg Leaderboard Game Player?name=S39 "
                "Tournament?tournamentId=1 Tournament?tournamentId=1&format=csv QueueStatus")) {
    INFO(route);
    CHECK_THAT(match.attackers.get(route).body, contains("s39") && !Catch::Contains("dag", Catch::CaseSensitive::No));
  }
  CHECK(visitor.post("Register?displayName=Dag").verdict() == "409 name_taken");
  CHECK(visitor.get("Player?name=Dag").verdict() == "404 not_found");
}

TEST_CASE_METHOD(Classroom,
                 "a ban refuses the key with its reason, ends the games and hides the player, until it is lifted") {
  for (const char* id : {"1", "2"}) {
    ok(organiser.post("Tournaments", R"({"name":"Cup"})"));
    for (const char* name : {"Astrid", "Dag"})
      act("AddEntrant", fmt::format(R"({{"tournamentId":{},"player":"{}"}})", id, name));
  }
  ok(organiser.post("StartTournament?tournamentId=1"));
  Client waiting = match.defenders.twin();
  waiting.send("GET", "Turns?wait=30&after=" + std::to_string(head()));
  REQUIRE(waiting.is_held());

  ok(organiser.post("BanPlayer", R"({"player":"Dag","reason":"Flooding"})"));
  CHECK(ok(visitor.get("Games?status=active"))["games"].items().empty());
  CHECK(ok(visitor.get("Replay?gameId=1"))["endReason"].text() == "forfeit");
  CHECK(ok(visitor.get("Tournament?tournamentId=2"))["entrants"].integer() == 1);
  CHECK(waiting.receive().verdict() == "403 forbidden");
  CHECK(match.defenders.get("Me")["error"].text() == "The organiser has banned you: Flooding");
  CHECK(visitor.post("Login?apiKey=" + match.defenders.key()).verdict() == "403 forbidden");
  CHECK(ok(visitor.get("Leaderboard")).items().size() == 1);
  CHECK(organiser.post("ReinstateEntrant?tournamentId=1&player=Dag").verdict() == "409 wrong_state");

  act("BanPlayer", R"({"player":"Dag","banned":false})");
  CHECK(ok(match.defenders.get("Me"))["losses"].integer() == 1);
  CHECK(ok(visitor.get("Leaderboard")).items().size() == 2);
  CHECK(act("ReinstateEntrant", R"({"tournamentId":1,"player":"Dag","pause":true})")["paused"].boolean());
  act("ResumeTournament", R"({"tournamentId":1})");
  CHECK(ok(visitor.get("Games?status=active"))["games"].items().size() == 1);
}

TEST_CASE_METHOD(Classroom, "a voided game counts nowhere, and its rating change is given back") {
  ok(match.defenders.post("Resign"));
  match.start();
  ok(match.defenders.post("Resign"));
  CHECK(organiser.post("VoidGame?gameId=1&reason=+").verdict() == "400 bad_request");
  CHECK(organiser.post("VoidGame?gameId=9&reason=x").verdict() == "404 not_found");
  CHECK(organiser.post("VoidGame?gameId=1&reason=x&replay=true").verdict() == "409 wrong_state");
  act("VoidGame", R"({"gameId":1,"reason":"Farmed"})");

  const Json replay = ok(visitor.get("Replay?gameId=1"));
  CHECK((replay["voided"].boolean() && !replay["rated"].boolean() && replay["voidReason"].text() == "Farmed"));
  CHECK(ok(match.attackers.get("Game?gameId=1"))["eloChange"].integer() == 0);
  const Json astrid = ok(visitor.get("Player?name=Astrid"));
  CHECK((astrid["elo"].integer() == 1215 && astrid["wins"].integer() == 1));
  CHECK(astrid["ratingHistory"].items().at(0)["eloChange"].integer() == -16);
  CHECK(ok(visitor.get("Games?player=Astrid&result=win"))["games"].items().size() == 1);
  CHECK(ok(visitor.get("Games?player=Astrid"))["games"].items().at(1)["voided"].boolean());

  match.start();
  CHECK(ok(match.attackers.get("Game"))["yourElo"].integer() == 1215);
  at_once(4, [&](std::size_t /*click*/) { Client(port(), organiser.key()).post("VoidGame?gameId=3&reason=x"); });
  CHECK(events_of<events::GameVoided>(log()).size() == 2);
  CHECK(ok(match.attackers.get("Game"))["endReason"].text() == "cancelled");
  CHECK(ok(visitor.get("Games?player=Astrid&result=draw"))["games"].items().empty());
}

TEST_CASE_METHOD(Classroom, "a removed player cannot join again until reinstated") {
  ok(match.attackers.post("Tournaments", R"({"name":"Cup"})"));
  ok(match.defenders.post("JoinTournament?tournamentId=1"));
  CHECK(organiser.post("RemoveEntrant?tournamentId=1&player=Astrid").verdict() == "409 wrong_state");
  for (int click = 0; click < 2; ++click)
    ok(match.attackers.post("RemoveEntrant?tournamentId=1&player=Dag&reason=Late"));
  CHECK(match.defenders.post("JoinTournament?tournamentId=1").verdict() == "403 forbidden");
  CHECK_THAT(visitor.get("Events").body,
             contains(R"("player":"Dag","by":"creator","creator":"Astrid","reason":"Late")"));
  act("ReinstateEntrant", R"({"tournamentId":1,"player":"Dag"})");
  CHECK(ok(visitor.get("Tournament?tournamentId=1"))["standings"].items().at(0)["connected"].boolean());
}

TEST_CASE_METHOD(Classroom, "a tournament starts at startsAt, or then with its second entrant") {
  const auto create = [&](events::Millis ahead) {
    return organiser.post(
        "Tournaments", fmt::format(R"({{"name":"Cup","house":[1],"startsAt":"{}"}})", events::iso_8601(now() + ahead)));
  };
  const auto status = [&](int id) {
    return visitor.get(fmt::format("Tournament?tournamentId={}", id))["status"].text();
  };
  CHECK_THAT(create(-1s)["error"].text(), contains("The server's time is"));
  CHECK(organiser.post("Tournaments?name=Cup&startsAt=2026-12-25+10:00").verdict() == "400 bad_request");
  for (int i = 0; i < 2; ++i) ok(create(60s));
  ok(match.attackers.post("JoinTournament?tournamentId=1"));
  pass(59s);
  CHECK(status(1) == "open");
  pass(1s);
  CHECK(status(1) == "running");
  CHECK(status(2) == "open");
  CHECK(ok(match.attackers.post("JoinTournament?tournamentId=2"))["status"].text() == "running");
}

TEST_CASE_METHOD(Classroom, "rated tournaments can be kept to the organiser") {
  act("Settings", R"({"openRatedTournaments":false})");
  CHECK(ok(visitor.get("Settings")).dump() == R"({"openRegistration":true,"openRatedTournaments":false})");
  CHECK(match.attackers.post("Tournaments?name=Farm&rated=true").verdict() == "403 forbidden");
  ok(match.attackers.post("Tournaments?name=Friendly"));
  ok(organiser.post("Tournaments?name=Final&rated=true"));
}

}  // namespace hnefatafl::test
