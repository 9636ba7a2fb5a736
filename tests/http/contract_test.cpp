// The routes, Docs, openapi.json and the manual must all tell the same story.

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <algorithm>

#include "engine/ascii.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "http/routes/table.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

bool conforms(const Json& value, const Json& schema);

/// Stricter than OpenAPI: a member that the schema leaves out is a fault too, unless it expects more.
bool members_conform(const Json& value, const Json& schema) {
  const Json properties = schema["properties"];
  const auto required = schema.has("required") ? schema["required"].texts() : std::vector<std::string>{};
  return std::ranges::all_of(required, [&](const auto& key) { return value.has(key); }) &&
         std::ranges::all_of(value.keys(), [&](const auto& key) {
           return properties.has(key) ? conforms(value[key], properties[key]) : schema.has("additionalProperties");
         });
}

bool conforms(const Json& value, const Json& schema) {
  if (schema.has("oneOf")) {
    return std::ranges::count_if(schema["oneOf"].items(), [&](const Json& one) { return conforms(value, one); }) == 1;
  }
  if (value.is_null()) return schema.has("nullable");
  if (value.type() != schema["type"].text()) return value.type() == "integer" && schema["type"].text() == "number";
  if (schema.has("enum")) return std::ranges::count(schema["enum"].items(), value.dump(), &Json::dump) == 1;
  if (value.type() == "array")
    return std::ranges::all_of(value.items(), [&](const Json& item) { return conforms(item, schema["items"]); });
  return value.type() != "object" || members_conform(value, schema);
}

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

  /// Calls a route with the example values of Docs, and checks the reply against openapi.json.
  Json call_as_documented(Client& client, const std::string& name) const {
    const std::string path = words_of(name).back();
    const Json documented = endpoint(name);
    const Json example = documented.has("exampleRequest") ? documented["exampleRequest"] : Json("{}");
    std::string query = "?";
    for (const auto& key : example.keys()) {
      query += key + "=" + (example[key].type() == "string" ? example[key].text() : example[key].dump()) + "&";
    }
    std::ranges::replace(query, ' ', '+');
    Json reply =
        ok(documented["method"].text() == "GET" ? client.get(path + query) : client.post(path, example.dump()));
    INFO(name << ": " << reply.dump());
    CHECK(conforms(reply, reply_schema(name)));
    return reply;
  }

  Client visitor{port()};
  Json docs = ok(visitor.get("Docs"));
  Json openapi = ok(visitor.get("openapi.json"));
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
  const std::string manual = read_file("docs/api.md") + read_file("docs/api-tournaments.md");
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
    CHECK_THAT(manual, Catch::Contains(fmt::format("{} `{}`", method, name)));
    for (const http::Field& input : route.inputs)
      CHECK_THAT(manual, Catch::Contains("`" + std::string(input.name) + "`"));
  }
  for (const http::ErrorKind& kind : http::error_kinds())
    CHECK_THAT(manual, Catch::Contains("`" + std::string(kind.name) + "`"));
}

TEST_CASE_METHOD(Contract, "the example requests of Docs work, and their replies match openapi.json") {
  Client player(port(), call_as_documented(visitor, "Register")["apiKey"].text());
  CHECK(conforms(ok(visitor.post("Login", R"({"apiKey":")" + player.key() + "\"}")), reply_schema("Login")));
  for (const auto& name : words_of("QueueStatus LeaveQueue Queue QueueStatus LeaveQueue Me Game Move Resign Game "
                                   "Leaderboard Me Player Games Replay Analysis Events Position Logout")) {
    call_as_documented(player, name);
  }
  player.move("e1e3");
  for (const auto& route : words_of("Games Replay?gameId=1 Events")) {
    CHECK(conforms(ok(player.get(route)), reply_schema(route.substr(0, route.find('?')))));
  }
  CHECK(conforms(player.post("Resign").json(), openapi["components"]["schemas"]["Error"]));
  CHECK_FALSE(conforms(ok(player.get("Player?name=Ragnar")), reply_schema("Me")));
}

TEST_CASE_METHOD(Contract, "the example requests of Docs play a tournament") {
  Client player = Client::registered(port(), "Ragnar");
  for (const char* name :
       {"POST Tournaments", "GET Tournaments", "JoinTournament", "LeaveTournament", "JoinTournament", "Tournament",
        "StartTournament", "Turns", "Moves", "Tournament", "CancelTournament", "Events"}) {
    call_as_documented(player, name);
  }
  ok(player.post("Tournaments", R"({"name":"Test","house":[1,2],"gamesPerPair":8,"sprt":{"elo0":0,"elo1":5}})"));
  ok(player.post("StartTournament?tournamentId=2"));
  CHECK(conforms(ok(player.get("Tournament?tournamentId=2&wait=30")), reply_schema("Tournament")));
}

}  // namespace hnefatafl::test
