// What the server has for the web app: its files, Analysis, and the filters and clocks of its pages.

#include <fmt/core.h>

#include <deque>
#include <filesystem>
#include <future>
#include <map>

#include "engine/util/parallel.h"
#include "http/limits.h"
#include "tests/support/catch.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

using namespace std::chrono_literals;

struct Site : TestServer {
  void play(const std::string& moves) {
    std::size_t ply = 0;
    for (const std::string& move : words_of(moves)) ok(match.mover_at(ply++).move(move));
  }

  HttpReply fetch(std::string_view path) {
    visitor.socket().send(fmt::format("GET {} HTTP/1.1\r\nHost: test\r\n\r\n", path));
    return visitor.receive();
  }

  std::string games(std::string_view query) {
    std::string ids;
    for (const Json& game : ok(visitor.get(fmt::format("Games?{}", query)))["games"].items())
      ids += game["gameId"].dump();
    return ids;
  }

  /// No other job runs until the promise is kept or dropped.
  std::promise<void> occupy_search_pool() {
    std::promise<void> release;
    const std::shared_future<void> released = release.get_future();
    for (int i = 0; i < engine::cores(); ++i)
      search_pool().submit({}, [released](const auto& /*stop*/) { released.wait(); });
    return release;
  }

  Client visitor{port()};
  Match match{port()};
};

}  // namespace

TEST_CASE_METHOD(Site, "each file of the web app is served as it is, with its type and a strict policy") {
  const std::map<std::string, std::string> types{
      {".css", "text/css"}, {".html", "text/html"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
  for (const auto& file : std::filesystem::recursive_directory_iterator("http/web")) {
    if (!types.contains(file.path().extension())) continue;
    const std::string path = file.path().lexically_relative("http/web");
    INFO(path);
    const HttpReply reply = fetch(path == "index.html" ? "/" : "/app/" + path);
    CHECK(reply.body == read_file(file.path()) + "\n");
    CHECK(reply.headers.at("content-type").starts_with(types.at(file.path().extension())));
    CHECK(reply.headers.at("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
  }
  CHECK(fetch("/?from=a+link").status == 200);
  for (const auto& path : words_of("/app/ /app/types.d.ts /app/../CMakeLists.txt")) CHECK(fetch(path).status == 404);
}

TEST_CASE_METHOD(Site, "Analysis judges a finished game in pages, the same each time") {
  play("d1d2 e4h4 a4e4 d5d8 e4a4 e5e3 d2c2 e3i3 c2d2 i3g3");
  ok(match.defenders.post("Resign"));
  const Json whole = ok(visitor.get("Analysis?gameId=1"));
  const auto moves = whole["analysis"].items();
  REQUIRE(moves.size() == 10);
  CHECK(moves[9]["move"].text() == "i3g3");
  CHECK(moves[9]["bestLine"].texts() == words_of("i3i1"));
  CHECK(moves[9]["bestScore"].dump() == R"({"mate":-1})");
  CHECK(moves[9]["blunder"].boolean());
  CHECK_FALSE(moves[0]["blunder"].boolean());
  CHECK(ok(visitor.get("Analysis?gameId=1&ply=3&limit=1"))["analysis"].dump() == "[" + moves[3].dump() + "]");
  CHECK(ok(visitor.get("Analysis?gameId=1&ply=10"))["analysis"].items().empty());

  match.start();
  CHECK(visitor.get("Analysis?gameId=2").verdict() == "409 wrong_state");
  CHECK(visitor.get("Analysis?gameId=3").verdict() == "404 not_found");
  CHECK(visitor.get("Analysis?gameId=1&ply=11").verdict() == "400 bad_request");
  CHECK(visitor.get("Analysis?gameId=1&limit=17").verdict() == "400 bad_request");
}

TEST_CASE_METHOD(Site, "only so many analyses wait at once, and games go on meanwhile") {
  play("e2d2 e4h4");
  ok(match.defenders.post("Resign"));
  std::promise<void> pool = occupy_search_pool();
  std::deque<Client> waiting;
  for (int i = 0; i < http::kMostAnalyses; ++i) {
    waiting.emplace_back(port()).send("GET", "Analysis?gameId=1&limit=2");
    REQUIRE(waiting.back().is_held());
  }
  CHECK(visitor.get("Analysis?gameId=1").verdict() == "503 unavailable");
  match.start();
  play("e2d2");

  waiting.pop_back();
  pool.set_value();
  for (Client& client : waiting) CHECK(ok(client.receive())["analysis"].items().size() == 2);
  ok(visitor.get("Analysis?gameId=1&limit=1"));
}

TEST_CASE_METHOD(Site, "an analysis frees its place before it is answered") {
  play("e2d2");
  ok(match.defenders.post("Resign"));
  std::atomic<int> refused = 0;
  at_once(http::kMostAnalyses, [&](std::size_t /*number*/) {
    Client client(port());
    for (int i = 0; i < 5; ++i) refused += client.get("Analysis?gameId=1").status == 200 ? 0 : 1;
  });
  CHECK(refused == 0);
}

TEST_CASE_METHOD(Site, "Games narrows a player's games by opponent and result") {
  ok(match.attackers.post("Resign"));
  match.start();
  ok(match.defenders.post("Resign"));
  ok(match.defenders.post("Queue", R"({"level":1,"wantSide":"attackers"})"));
  CHECK(games("player=Dag") == "321");
  CHECK(games("player=Dag&result=win") == "1");
  CHECK(games("player=Dag&result=loss") == "2");
  CHECK(games("player=Astrid&result=WIN") == "2");
  CHECK(games("player=Dag&result=draw").empty());
  CHECK(games("player=Dag&opponent=astrid") == "21");
  CHECK(games("player=House-1&opponent=Dag") == "3");
  CHECK(games("player=Dag&opponent=Dag").empty());
  CHECK(visitor.get("Games?result=win").verdict() == "400 bad_request");
  CHECK(visitor.get("Games?opponent=Dag").verdict() == "400 bad_request");
  CHECK(visitor.get("Games?player=Dag&opponent=Nobody").verdict() == "404 not_found");
}

TEST_CASE_METHOD(Site, "Replay shows the clocks as they stand, or stood at the end") {
  const auto clocks = [this] { return ok(visitor.get("Replay?gameId=1&ply=0"))["timeLeftMs"].dump(); };
  play("e2d2");
  pass(7s);
  CHECK(clocks() == R"({"attackers":600000,"defenders":593000})");
  ok(match.attackers.post("Resign"));
  pass(7s);
  CHECK(clocks() == R"({"attackers":600000,"defenders":593000})");
}

}  // namespace hnefatafl::test
