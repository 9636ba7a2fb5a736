#include <fmt/core.h>

#include <csignal>

#include "tests/support/catch.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {

TEST_CASE("a signal stops the server cleanly, with requests held and searches running") {
  const int signal = GENERATE(SIGINT, SIGTERM);
  for (int run = 0; run < 5; ++run) {
    ServerProcess server;
    CHECK(server.url == fmt::format("http://127.0.0.1:{}", server.port));
    std::vector<Client> players;
    for (int i = 0; i < 8; ++i) {
      Client& player = players.emplace_back(Client::registered(server.port, fmt::format("bot{}", i)));
      ok(player.post("Queue", R"({"level":5,"wantSide":"attackers"})"));
    }
    for (Client& player : players) player.send("POST", "Move", R"({"move":"e2d2","wait":30})");
    server.signal(signal);
    const auto result = server.wait();
    CHECK(result.status == 0);
    CHECK(result.out.empty());
    CHECK(result.err.empty());
  }
}

TEST_CASE("a port in use is a one-line error") {
  const ServerProcess first;
  const auto second = Process(fmt::format("hnefatafl serve --port {}", first.port)).wait();
  CHECK(second.status == 1);
  CHECK(second.out.empty());
  CHECK(second.err ==
        fmt::format("hnefatafl: cannot listen on '127.0.0.1' port {}: Address already in use\n", first.port));
}

TEST_CASE("the house wait and the move timeout run on the real clock") {
  const ServerProcess server("--house-wait 0.05 --move-timeout 0.2");
  Client player = Client::registered(server.port, "Astrid");
  ok(player.post("Queue", R"({"wantSide":"attackers"})"));
  CHECK(player.get("QueueStatus?wait=30")["opponentName"].text() == "House-2");
  eventually([&] { return player.get("Game")["status"].text() != "active"; });
  CHECK(player.get("Game")["endReason"].text() == "timeout");
}

TEST_CASE("at the descriptor limit new clients are turned away, the rest go on, and the silent make room") {
  const Scratch scratch;
  const ServerProcess server("--data " + scratch.path(), "ulimit -n 64");
  Client early = Client::registered(server.port, "Astrid");
  std::vector<Socket> crowd;
  crowd.reserve(100);
  for (int i = 0; i < 100; ++i) crowd.emplace_back(server.port).send("GET /");
  CHECK(crowd.back().receive().verdict() == "503 unavailable");
  ok(early.post("Queue", R"({"level":1,"wantSide":"attackers"})"));
  CHECK(early.post("Move", R"({"move":"e2d2","wait":30})")["totalMoves"].integer() == 2);

  eventually([&] {
    ok(early.get("Events?gameId=1&after=11&wait=0.2"));
    return fetch(server.port, "/healthz").status == 200;
  });
  // The archivist may have freed a descriptor before the sweep that gives the warning.
  wait_for_notice(server, "out of file descriptors");
  CHECK_THAT(server.errors(), contains("[warning] out of file descriptors"));
}

TEST_CASE("the limits on strangers are on by default only where they can reach the server") {
  const auto [flags, rate_limit, verdict] = GENERATE(table<std::string, std::string, std::string>({
      {"", "off", "200"},
      {"--max-scheduled 100000", "off", "409 limit_reached"},
      {"--behind-proxy", "10000", "409 limit_reached"},
      {"--behind-proxy --max-scheduled off", "10000", "200"},
      {"--behind-proxy --rate-limit off", "off", "200"},
  }));
  const ServerProcess server("--log-level info " + flags);
  CHECK_THAT(server.errors(), contains("rate limit: " + rate_limit + ";"));
  Client creator = Client::registered(server.port, "Astrid");
  ok(creator.post("Tournaments", R"({"name":"Cup","house":[1,2],"gamesPerPair":100002})"));
  CHECK(creator.post("StartTournament?tournamentId=1").verdict() == verdict);
}

}  // namespace hnefatafl::test
