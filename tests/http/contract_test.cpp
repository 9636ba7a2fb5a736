// The routes, Docs, openapi.json and the manual must all tell the same story.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "http/routes/table.h"
#include "tests/support/catch.h"
#include "tests/support/schema.h"
#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// A route is named as in "Game", or as in "GET Tournaments" if its path has two.
struct Contract : TestServer {
  Json reply_schema(const std::string& name) const {
    const Json documented = endpoint(name);
    const Json operation = openapi["paths"][documented["path"].text()][engine::to_lower(documented["method"].text())];
    return operation["responses"]["200"]["content"]["application/json"]["schema"];
  }

  Json endpoint(const std::string& name) const {
    const auto endpoints = docs["endpoints"].items();
    const auto found = std::ranges::find_if(endpoints, [words = words_of(name)](const Json& one) {
      return one["path"].text() == "/api/Hnefatafl/" + words.back() &&
             (words.size() == 1 || one["method"].text() == words[0]);
    });
    REQUIRE(found != endpoints.end());
    return *found;
  }

  Client visitor{port()};
  Json docs = ok(visitor.get("Docs"));
  Json openapi = without_references(ok(visitor.get("openapi.json")));
};

}  // namespace

TEST_CASE_METHOD(Contract, "Docs has the keys that clients rely on") {
  for (const auto& key : words_of("title description category audience variant eloSystem rules moveFormat endpoints "
                                  "exampleFlow gameStatus tips")) {
    CHECK(docs.has(key));
  }
  CHECK(docs["eloSystem"]["kFactor"].integer() == 32);
  CHECK(docs["gameStatus"].keys() == words_of("active attackers_win defenders_win draw"));
  CHECK(openapi["openapi"].text().starts_with("3."));
}

TEST_CASE_METHOD(Contract, "the example moves of Docs make a legal game") {
  engine::Position position = engine::start_position();
  for (const std::string& example : docs["moveFormat"]["examples"].texts()) {
    const engine::Move move = engine::parse_move(example.substr(0, 4)).value();
    REQUIRE_FALSE(check_move(position, move));
    position = play(position, move);
  }
  CHECK(position.move_number == 2);
}

TEST_CASE_METHOD(Contract, "every route is served and described, and needs a key exactly if it says so") {
  const std::string manual = read_file("docs/api.md") + read_file("docs/api-tournaments.md") +
                             read_file("docs/api-organiser.md") + read_file("docs/api-challenges.md");
  std::size_t operations = 0;
  for (const std::string& path : openapi["paths"].keys()) operations += openapi["paths"][path].keys().size();
  CHECK(operations == http::route_table().size());
  for (const http::Route& route : http::route_table()) {
    const std::string name(route.name);
    INFO(name);
    const std::string method(name_of(route.method));
    const std::string full_name = fmt::format("{} {}", method, name);
    const Json documented = endpoint(full_name);
    visitor.send(method, name);
    const int status = visitor.receive().status;
    CHECK((status == 200 || status == 400 || status == 401));
    CHECK((status == 401) == documented["auth"].boolean());
    CHECK(openapi["paths"][route.path()][engine::to_lower(method)]["security"].items().empty() == (status != 401));
    for (const http::Field& reply : route.replies) CHECK(conforms(documented[reply.name], reply_schema(full_name)));
    CHECK_THAT(manual, contains(fmt::format("{} `{}`", method, name)));
    for (const http::Field& input : route.inputs) CHECK_THAT(manual, contains("`" + std::string(input.name) + "`"));
  }
  for (const http::ErrorKind& kind : http::error_kinds())
    CHECK_THAT(manual, contains("`" + std::string(kind.name) + "`"));
}

TEST_CASE_METHOD(Contract, "replies with refused moves or an SPRT match openapi.json too") {
  Match match(port());
  match.attackers.move("e1e3");
  ok(match.attackers.post("Tournaments",
                          R"({"name":"Test","house":[1,2],"gamesPerPair":8,"sprt":{"elo0":0,"elo1":5}})"));
  ok(match.attackers.post("StartTournament?tournamentId=1"));
  for (const auto& route : words_of("Tournament?tournamentId=1&wait=30 Games Replay?gameId=1 Events"))
    CHECK(conforms(ok(visitor.get(route)), reply_schema(route.substr(0, route.find('?')))));
  CHECK_FALSE(conforms(ok(visitor.get("Player?name=Dag")), reply_schema("Me")));
}

TEST_CASE_METHOD(Workbench, "every event, game and tournament of the newest fixture matches openapi.json") {
  std::filesystem::copy(fmt::format("tests/fixtures/format-{}", events::kFormatVersion), path("newest"));
  const ServerProcess server = serve("--data newest");
  Client visitor(server.port);
  const Json schemas = without_references(ok(visitor.get("openapi.json")))["components"]["schemas"];
  const auto checked = [&](const std::string& route, const std::string& query) {
    const Json reply = ok(visitor.get(route + query));
    INFO(route << query);
    CHECK(conforms(reply, schemas[route]));
    return reply;
  };
  std::set<std::string> types;
  for (const Json& event : checked("Events", "?limit=1000")["events"].items()) {
    INFO(event.dump());
    CHECK(conforms(event, schemas[event["type"].text()]));
    types.insert(event["type"].text());
  }
  CHECK(types.size() == schemas["LogEvent"]["oneOf"].items().size());
  for (const Json& game : checked("Games", "?variant=any")["games"].items())
    checked("Replay", "?gameId=" + game["gameId"].dump());
  for (const Json& tournament : checked("Tournaments", "?variant=any")["tournaments"].items())
    checked("Tournament", "?tournamentId=" + tournament["tournamentId"].dump());
}

TEST_CASE_METHOD(Contract, "replies match openapi.json while private text is withheld, and once it is shown") {
  Match match(port());
  const Json batch = ok(match.attackers.post("Moves", R"({"moves":[{"move":"e1e3"},{"move":7},
      {"move":"e2d2","note":"Hm","assessment":{"depth":3}}]})"));
  CHECK(conforms(batch, reply_schema("Moves")));
  const auto check = [this](bool is_withheld) {
    const Json page = ok(visitor.get("Events"));
    CHECK(conforms(page, reply_schema("Events")));
    CHECK((page.dump().find(R"("note":null)") != std::string::npos) == is_withheld);
    CHECK(conforms(ok(visitor.get("Replay?gameId=1")), reply_schema("Replay")));
  };
  check(true);
  ok(match.attackers.post("Resign"));
  check(false);
  CHECK(conforms(ok(match.attackers.get("Turns")), reply_schema("Turns")));
}

TEST_CASE_METHOD(Contract, "the example requests of Docs play a move on a server that has games") {
  const Match earlier(port());
  Client player = Client::registered(port(), "Ragnar");
  ok(player.post("Queue", endpoint("Queue")["exampleRequest"].dump()));
  CHECK(ok(player.post("Move", endpoint("Move")["exampleRequest"].dump()))["moveHistory"].texts().at(0) == "e2d2");
  CHECK(ok(player.post("Resign", endpoint("Resign")["exampleRequest"].dump()))["gameId"].integer() == 2);
}

}  // namespace hnefatafl::test
