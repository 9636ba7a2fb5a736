#include <fmt/core.h>

#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {

using namespace std::chrono_literals;

TEST_CASE("each key has a rate of its own, and so has an address without one") {
  TestServer server({.rate_limit = 4}, {});
  Client hasty = Client::registered(server.port(), "Hasty");
  Client calm = Client::registered(server.port(), "Calm");
  for (const char* route : {"Me", "Leaderboard", "Me", "Games"}) ok(hasty.get(route));
  const HttpReply refused = hasty.twin().post("Queue");
  CHECK(refused.verdict() == "429 rate_limited");
  CHECK(refused.headers.at("retry-after") == "1");
  CHECK_THAT(refused["error"].text(), contains("4 requests a second"));
  CHECK(events_of<events::QueueJoined>(server.log()).empty());
  ok(calm.get("Me"));

  // Two of the address's requests went on registering. A wrong key, or a key on Register, buys no more.
  Client stranger(server.port(), "wrong");
  CHECK(stranger.get("Me").status == 401);
  ok(stranger.get("Games", "X-Forwarded-For: 192.0.2.1\r\n"));
  CHECK(stranger.get("Games", "X-Forwarded-For: 192.0.2.2\r\n").status == 429);
  CHECK(calm.post("Register", R"({"displayName":"Third"})").status == 429);
  for (const char* path : {"/healthz", "/metrics", "/"}) CHECK(fetch(server.port(), path).status == 200);

  server.pass(250ms);
  ok(hasty.get("Me"));
  CHECK(hasty.get("Me").status == 429);
  server.pass(1h);
  for (int i = 0; i < 4; ++i) ok(hasty.get("Me"));
  CHECK(hasty.get("Me").status == 429);
}

TEST_CASE("behind a proxy, the address is the last that X-Forwarded-For gives") {
  const TestServer server({.rate_limit = 1, .is_behind_proxy = true}, {});
  const auto status_from = [&](std::string_view addresses) {
    return Client(server.port()).get("Games", fmt::format("X-Forwarded-For: {}\r\n", addresses)).status;
  };
  CHECK(status_from("192.0.2.1") == 200);
  CHECK(status_from("192.0.2.1, 192.0.2.2") == 200);
  CHECK(status_from("192.0.2.9,::ffff:192.0.2.1 ") == 429);
  CHECK(status_from("2001:db8::1") == 200);
  CHECK(status_from("2001:DB8::2") == 429);
  CHECK(status_from("2001:db8:0:1::1") == 200);
  CHECK(status_from("unknown") == 200);
  CHECK(status_from("") == 429);
}

TEST_CASE("a large request or reply, or a search, counts as several under the rate limit") {
  TestServer server({.rate_limit = 100}, {});
  Match match(server.port());
  ok(match.attackers.move("e2d2"));
  ok(match.attackers.post("Resign"));
  const auto plain_requests_after = [&](const char* method, const char* route, const std::string& body) {
    server.pass(2s);
    match.attackers.send(method, route, body);
    const std::size_t size = body.size() + match.attackers.receive().body.size();
    std::size_t admitted = 0;
    while (match.attackers.get("Me").status == 200) ++admitted;
    return admitted + size / 4096;
  };
  CHECK(plain_requests_after("GET", "Me", "") == 99);
  CHECK(plain_requests_after("POST", "LeaveQueue", std::string(41'000, ' ')) == 99);
  CHECK(plain_requests_after("GET", "Docs", "") == 99);
  CHECK(plain_requests_after("GET", "Analysis?gameId=1", "") == 0);
  server.pass(1s);
  ok(match.attackers.get("Me"));
}

TEST_CASE("the games in a creator's running tournaments are limited") {
  TestServer server({}, {.scheduled_games = 100});
  Client creator = Client::registered(server.port(), "Astrid");
  for (const int games : {60, 42, 40}) {
    const Json created =
        ok(creator.post("Tournaments", fmt::format(R"({{"name":"Cup","house":[1],"gamesPerPair":{}}})", games)));
    ok(creator.post("JoinTournament", created.dump()));
  }
  ok(creator.post("StartTournament?tournamentId=1"));
  const HttpReply refused = creator.post("StartTournament?tournamentId=2");
  CHECK(refused.verdict() == "409 limit_reached");
  CHECK_THAT(refused["error"].text(), contains("the most is 100"));
  ok(creator.post("StartTournament?tournamentId=3"));
  ok(creator.post("CancelTournament?tournamentId=1"));
  ok(creator.post("StartTournament?tournamentId=2"));
}

TEST_CASE_METHOD(TestServer, "well past the memory limit, moves are played and their notes and refusals are not kept") {
  Match match(port());
  overrun_memory();
  CHECK(match.attackers.move("a1a2").verdict() == "400 illegal_move");
  CHECK(ok(match.attackers.post("Move?move=e2d2&note=deep"))["totalMoves"].integer() == 1);
  CHECK(events_of<events::MoveNoted>(log()).empty());
  CHECK(events_of<events::MoveRefused>(log()).empty());
}

TEST_CASE("a player's waiting requests are limited, before a move is played") {
  TestServer server({.most_waiting = 2}, {});
  Match match(server.port());
  std::vector<Client> waiting;
  for (int i = 0; i < 2; ++i) {
    waiting.emplace_back(match.attackers.twin()).send("GET", "Events?after=10&wait=30");
    REQUIRE(waiting.back().is_held());
  }
  const HttpReply refused = match.attackers.post("Move", R"({"move":"e2d2","wait":30})");
  CHECK(refused.verdict() == "429 rate_limited");
  CHECK_THAT(refused["error"].text(), contains("2 requests waiting"));
  CHECK(ok(match.attackers.get("Game"))["totalMoves"].integer() == 0);
  ok(match.defenders.get("Game?wait=0.001"));

  waiting.pop_back();
  eventually([&] { return match.attackers.get("Game?wait=30").status == 200; });
  for (int i = 0; i < 3; ++i) ok(match.attackers.get("Game?wait=30"));
}

TEST_CASE("a player's unfinished tournaments are limited") {
  TestServer server({}, {.tournaments = 2});
  Client creator = Client::registered(server.port(), "Astrid");
  for (int i = 0; i < 2; ++i) ok(creator.post("Tournaments?name=Cup"));
  CHECK(creator.post("Tournaments?name=Cup").verdict() == "409 limit_reached");
  ok(Client::registered(server.port(), "Dag").post("Tournaments?name=Cup"));
  ok(creator.post("CancelTournament?tournamentId=1"));
  ok(creator.post("Tournaments?name=Cup"));
}

TEST_CASE("a player's games at once are limited, and so are those that a creator gives the house") {
  TestServer server({}, {.games = 10});
  Client creator = Client::registered(server.port(), "Astrid");
  Client player = Client::registered(server.port(), "Dag");
  for (const int games : {6, 5, 4}) ok(creator.post(fmt::format("Tournaments?name=Cup&concurrency={}", games)));
  for (int again = 0; again < 2; ++again) ok(player.post("JoinTournament?tournamentId=1"));
  const HttpReply refused = player.post("JoinTournament?tournamentId=2");
  CHECK(refused.verdict() == "409 limit_reached");
  CHECK_THAT(refused["error"].text(), contains("11 games at once, and the most is 10"));
  ok(player.post("JoinTournament?tournamentId=3"));
  ok(player.post("LeaveTournament?tournamentId=1"));
  ok(player.post("JoinTournament?tournamentId=2"));

  const char* with_house = R"({"name":"Cup","concurrency":6,"house":[1]})";
  ok(creator.post("Tournaments", with_house));
  ok(creator.post("JoinTournament?tournamentId=4"));
  CHECK(creator.post("Tournaments", with_house).verdict() == "409 limit_reached");
}

TEST_CASE_METHOD(TestServer, "at the memory limit nothing new begins, and what is under way goes on") {
  Match match(port());
  for (int i = 0; i < 2; ++i) ok(match.attackers.post("Tournaments?name=Cup&randomPlies=0"));
  for (Client* player : {&match.attackers, &match.defenders}) ok(player->post("JoinTournament?tournamentId=1"));
  ok(match.attackers.post("StartTournament?tournamentId=1"));
  set_memory_full(true);

  CHECK(match.attackers.post("Queue").verdict() == "409 already_playing");
  ok(match.attackers.move("e2d2"));
  for (const char* game : {"1", "2"}) ok(match.defenders.post(std::string("Resign?gameId=") + game));
  CHECK(match.attackers.get("Me")["wins"].integer() == 1);
  for (const char* route :
       {"Register?displayName=Late", "Queue?level=1", "Tournaments?name=Cup", "JoinTournament?tournamentId=2"}) {
    const HttpReply refused = match.attackers.post(route);
    CHECK(refused.verdict() == "503 unavailable");
    CHECK_THAT(refused["error"].text(), contains("memory limit"));
  }
  ok(match.attackers.post("CancelTournament?tournamentId=2"));
  CHECK(match.attackers.get("Tournament?tournamentId=1")["gamesActive"].integer() == 0);
  CHECK(ok(fetch(port(), "/healthz")).dump() == R"({"status":"ok","takesNewGames":false})");

  set_memory_full(false);
  CHECK(match.defenders.get("Turns?wait=30")["turns"].items().at(0)["gameId"].integer() == 3);
}

TEST_CASE("a private server opens accounts only with its code") {
  TestServer server({.registration_code = "Yule 26"}, {});
  Client visitor(server.port());
  const HttpReply refused = visitor.post("Register?displayName=House-1");
  CHECK(refused.verdict() == "403 forbidden");
  CHECK_THAT(refused["error"].text(), contains("registration code"));
  for (const char* code : {"Yule", "Yule+27", "Yule+266", "+"})
    CHECK(visitor.post(std::string("Register?displayName=A&registrationCode=") + code).verdict() == "403 forbidden");
  ok(visitor.get("Leaderboard"));
  ok(visitor.post("Register", R"({"displayName":"A","registrationCode":" YULE 26\r\n"})"));
}

}  // namespace hnefatafl::test
