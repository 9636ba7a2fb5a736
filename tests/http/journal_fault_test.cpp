// The test plays the journal's writer, so that a write can be slow or fail at a chosen moment.

#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;
using events::Head;

struct SlowDisk : TestServer {
  SlowDisk() : TestServer({.house_wait = 0s, .move_timeout = 10s}, events::Log::Commit::by_call) { commit(); }

  void commit() { log().commit(log().head(Head::appended)); }

  /// Sends a request, and waits until that many events await their commit.
  void begin(Client& client, std::string_view route, std::string_view body, events::Seq uncommitted = 1) {
    client.send("POST", route, body);
    eventually([&] { return log().head(Head::appended) == log().head(Head::committed) + uncommitted; });
  }

  /// Commits all that comes until the reply does.
  HttpReply finish(Client& client) {
    eventually([&] {
      commit();
      return client.socket().has_input();
    });
    return client.receive();
  }

  HttpReply post(Client& client, std::string_view route, std::string_view body = "") {
    client.send("POST", route, body);
    return finish(client);
  }

  Client enrol(const std::string& name) {
    Client visitor(port());
    return Client(port(), ok(post(visitor, "Register", R"({"displayName":")" + name + "\"}"))["apiKey"].text());
  }

  /// Runs `change`, which begins an epoch, and waits until the actors of the last one have been replaced.
  void in_new_epoch(const std::function<void()>& change) {
    const auto restarts = system().restarts();
    change();
    eventually([&] { return system().restarts() == restarts + 6; });
  }

  void fail() {
    in_new_epoch([this] { log().suspend(); });
  }

  void recover() {
    in_new_epoch([this] { log().resume(); });
  }
};

struct SlowGame : SlowDisk {
  SlowGame() {
    ok(post(attackers, "Queue", R"({"wantSide":"attackers"})"));
    ok(post(defenders, "Queue"));
  }

  std::int64_t time_left(const char* side) const {
    return ok(defenders.twin().get("Game"))["timeLeftMs"][side].integer();
  }

  Client attackers = enrol("Astrid");
  Client defenders = enrol("Dag");
};

}  // namespace

TEST_CASE_METHOD(SlowGame, "the time that a commit takes is on nobody's clock") {
  begin(attackers, "Move", R"({"move":"e2d2"})");
  pass(1h);
  CHECK(ok(Client(port()).get("Replay?gameId=1"))["totalMoves"].integer() == 0);
  CHECK(ok(Client(port()).get("Events?after=10"))["events"].items().empty());
  ok(finish(attackers));
  pass(3s);
  CHECK(time_left("defenders") == 7000);
  ok(post(defenders, "Move", R"({"move":"e3h3"})"));
  CHECK(events_of<events::MovePlayed>(log()).back().elapsed == 3s);
}

TEST_CASE_METHOD(SlowGame, "a failed write changes nothing, and no clock runs until writing resumes") {
  pass(9s);
  Client other = defenders.twin();
  begin(attackers, "Move", R"({"move":"e2d2"})");
  begin(defenders, "Resign", "", 3);
  other.send("GET", "Leaderboard");
  fail();
  CHECK(attackers.receive().verdict() == "503 unavailable");
  CHECK(defenders.receive().verdict() == "503 unavailable");
  CHECK(ok(other.receive()).items().empty());
  pass(1h);
  CHECK(time_left("attackers") == 10'000);

  recover();
  pass(4s);
  CHECK(time_left("attackers") == 6000);
  CHECK(ok(post(attackers, "Move", R"({"move":"e2c2"})"))["moveHistory"].texts() == words_of("e2c2"));
  attackers.send("GET", "Game?wait=30");
  eventually([&] {
    pass(10s);
    return log().head(Head::appended) > log().head(Head::committed);
  });
  CHECK(ok(finish(attackers))["endReason"].text() == "timeout");
}

TEST_CASE_METHOD(SlowGame, "/healthz waits for the disk, and fails while the journal does") {
  begin(attackers, "Move", R"({"move":"e2d2"})");
  CHECK(metric(port(), R"(hnefatafl_subscriber_lag_events{subscriber="journal"})") == 1);
  Client probe(port());
  probe.socket().send(request_bytes("GET", "/healthz"));
  ok(defenders.post("Moves"));  // Takes the same way, and needs no commit.
  CHECK_FALSE(probe.socket().has_input());
  fail();
  for (Client* client : {&probe, &attackers}) CHECK(client->receive().verdict() == "503 unavailable");
  CHECK(metric(port(), "hnefatafl_journal_failing") == 1);
  CHECK(defenders.post("ReplaceKey").verdict() == "503 unavailable");
  recover();
  probe.socket().send(request_bytes("GET", "/healthz"));
  CHECK(ok(finish(probe))["status"].text() == "ok");
  defenders.send("GET", "Events?after=10&wait=30");
  CHECK(ok(finish(defenders))["events"].items().at(0)["cause"].text() == "journal_fault");
  ok(defenders.get("Me"));
}

TEST_CASE_METHOD(SlowGame, "a game whose rating could not be written can be read, and is rated later") {
  begin(attackers, "Resign", "", 2);
  log().commit(log().head(Head::committed) + 1);
  fail();
  CHECK(attackers.receive().verdict() == "200");
  CHECK(ok(attackers.get("Game"))["eloChange"].is_null());
  CHECK(ok(attackers.get("Me"))["losses"].integer() == 0);
  recover();
  attackers.send("GET", "Me");
  CHECK(ok(finish(attackers))["losses"].integer() == 1);
  CHECK(ok(attackers.get("Game"))["eloChange"].integer() == -16);
}

TEST_CASE_METHOD(SlowDisk, "Moves tells the moves that a failed write kept from those that it dropped") {
  std::array players{enrol("Astrid"), enrol("Dag")};
  ok(post(players[0], "Tournaments", R"({"name":"T","gamesPerPair":4,"concurrency":4,"randomPlies":0})"));
  for (Client& player : players) ok(post(player, "JoinTournament?tournamentId=1"));
  ok(post(players[0], "StartTournament?tournamentId=1"));
  begin(players[0], "Moves", R"({"moves":[{"gameId":1,"move":"e2d2"},{"gameId":3,"move":"e2d2"}]})", 2);
  log().commit(log().head(Head::committed) + 1);
  fail();
  const Json reply = ok(players[0].receive());
  const auto kept = events_of<events::MovePlayed>(log());
  REQUIRE(kept.size() == 1);
  for (const Json& result : reply["results"].items())
    CHECK(result["ok"].boolean() == (result["gameId"].integer() == number_of(kept[0].game)));
  CHECK_THAT(reply["results"].dump(), contains(R"("code":"unavailable")"));
  CHECK(reply["turns"].items().size() == 1);
}

TEST_CASE_METHOD(SlowDisk, "a dropped account frees its name, and a waiting player gets the house after a fault") {
  Client player = enrol("Astrid");
  ok(post(player, "Queue", R"({"wantSide":"defenders"})"));
  Client late(port());
  begin(late, "Register", R"({"displayName":"Late"})");
  fail();
  CHECK(late.receive().verdict() == "503 unavailable");
  CHECK(ok(player.get("QueueStatus"))["queued"].boolean());
  player.send("GET", "QueueStatus?wait=30");
  CHECK(player.is_held());

  recover();
  CHECK(ok(finish(player))["opponentName"].text() == "House-2");
  player.send("GET", "Game?wait=30");
  CHECK(ok(finish(player))["totalMoves"].integer() == 1);
  CHECK(ok(enrol("Late").get("Me"))["displayName"].text() == "Late");
}

}  // namespace hnefatafl::test
