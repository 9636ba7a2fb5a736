// A client that knows nothing but openapi.json.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "http/routes/openapi_schemas.h"
#include "tests/support/catch.h"
#include "tests/support/schema.h"
#include "tests/support/test_server.h"

namespace hnefatafl::test {
namespace {

struct Operation {
  std::string method;
  std::string path;
  Json spec;

  /// With the examples as its values, and the player's own key for theirs.
  HttpReply call(std::uint16_t port, const std::string& key) const {
    std::string target = path + "?";
    std::string body;
    for (const Json& parameter : spec.has("parameters") ? spec["parameters"].items() : std::vector<Json>{}) {
      if (parameter["name"].text() == "wait") continue;
      const Json example = parameter["schema"]["example"];
      target +=
          fmt::format("{}={}&", parameter["name"].text(), example.type() == "string" ? example.text() : example.dump());
    }
    std::ranges::replace(target, ' ', '+');
    if (spec.has("requestBody")) {
      const Json example = spec["requestBody"]["content"]["application/json"]["schema"]["example"];
      body = example.has("apiKey") ? fmt::format(R"({{"apiKey":"{}"}})", key) : example.dump();
    }
    Socket socket(port);
    socket.send(request_bytes(method == "get" ? "GET" : "POST", target, body, fmt::format("X-Api-Key: {}\r\n", key)));
    return socket.receive();
  }
};

std::vector<Operation> operations_in(const Json& openapi) {
  std::vector<Operation> operations;
  for (const std::string& path : openapi["paths"].keys()) {
    for (const std::string& method : openapi["paths"][path].keys())
      operations.push_back({method, path, openapi["paths"][path][method]});
  }
  return operations;
}

const std::string kKeyOfRagnar(events::Keyring::kKeyLength, 'a');

/// Takes a server a step further. The examples are about Ragnar, and the first game, tournament and challenge.
using Stage = std::function<void(Client& player, Client& organiser)>;

std::vector<Stage> stages() {
  return {
      [](Client& /*player*/, Client& /*organiser*/) {},
      [](Client& player, Client& /*organiser*/) { ok(player.post("Queue", R"({"level":1,"wantSide":"attackers"})")); },
      [](Client& player, Client& /*organiser*/) {
        ok(player.post("Move", R"({"move":"e2d2","wait":30})"));
        ok(player.post("Resign"));
        ok(player.post("Register?displayName=Ragnar&chosenKey=" + kKeyOfRagnar));
        ok(player.post("Challenge?opponent=Ragnar"));
        ok(player.post("Tournaments", R"({"name":"Cup","house":[1]})"));
        ok(player.post("JoinTournament?tournamentId=1"));
      },
      [](Client& player, Client& organiser) {
        ok(organiser.post("AddEntrant?tournamentId=1&player=Ragnar"));
        ok(player.post("StartTournament?tournamentId=1"));
      }};
}

/// Lists the places of each object and closed list that is written out, under its keys or its words.
void find_shapes(const Json& node, const std::string& place, std::map<std::string, std::vector<std::string>>& places) {
  if (node.type() == "array") {
    for (const Json& item : node.items()) find_shapes(item, place, places);
  }
  if (node.type() != "object") return;
  if (node.has("properties")) places[fmt::format("{}", fmt::join(node["properties"].keys(), " "))].push_back(place);
  if (node.has("enum") && node["enum"].items().size() > 1) places[node["enum"].dump()].push_back(place);
  for (const std::string& key : node.keys()) find_shapes(node[key], fmt::format("{}/{}", place, key), places);
}

}  // namespace

TEST_CASE_METHOD(TestServer, "every request and reply has a name, and so has each shape that two of them share") {
  const Json openapi = ok(Client(port()).get("openapi.json"));
  for (const auto& [method, path, spec] : operations_in(openapi)) {
    INFO(method << ' ' << path);
    if (spec.has("requestBody")) CHECK(spec["requestBody"].has("$ref"));
    for (const std::string& status : spec["responses"].keys())
      CHECK(spec["responses"][status]["content"]["application/json"]["schema"].has("$ref"));
  }
  std::map<std::string, std::vector<std::string>> places;
  find_shapes(openapi, "", places);
  REQUIRE(places.at(R"(["attackers","defenders"])") == std::vector<std::string>{"/components/schemas/Side"});
  const auto is_named = [](const std::string& place) {
    return place.starts_with("/components/") && (std::ranges::count(place, '/') == 3 || place.ends_with("/schema"));
  };
  for (const auto& [shape, found] : places) {
    INFO(fmt::format("{} is in {}", shape, fmt::join(found, ", ")));
    CHECK(std::ranges::count_if(found, std::not_fn(is_named)) <= 1);
  }
  // A generator would demand such a member.
  CHECK_THAT(openapi["components"]["schemas"].dump(), !contains(R"("default":)"));
}

TEST_CASE("one name cannot stand for two shapes") {
  const auto row = [](http::Field member) { return http::object("", "", {std::move(member)}).named("Row"); };
  http::NamedSchemas schemas;
  schemas.add(row(http::integer("elo", "", 1200)));
  schemas.add(row(http::integer("elo", "", 1300)).or_null());
  for (const http::Field& member :
       {http::integer("rank", "", 1), http::number("elo", "", 1), http::integer("elo", "", 1).or_null(),
        http::integer("elo", "", 1).optional(), http::integer("elo", "Before the game.", 1)}) {
    CHECK_THROWS_WITH(schemas.add(http::list("rows", "", row(member))), "two shapes are named Row");
  }
}

TEST_CASE("every operation of openapi.json works with its examples, and each reply matches its schema") {
  const TestServer first;
  const Json openapi = without_references(ok(Client(first.port()).get("openapi.json")));
  const std::vector<Operation> operations = operations_in(openapi);
  REQUIRE(operations.size() > 20);
  for (const Operation& operation : operations) {
    INFO(operation.method << ' ' << operation.path);
    const auto check = [&](const HttpReply& reply) {
      INFO(reply.status << ' ' << reply.body.substr(0, 2000));
      const Json schema =
          operation.spec["responses"][std::to_string(reply.status)]["content"]["application/json"]["schema"];
      CHECK(conforms(reply.json(), schema));
      return reply.status == 200;
    };
    bool has_worked = false;
    for (std::size_t reached = 1; reached <= stages().size(); ++reached) {
      const TestServer server({.organiser_key = "organiser"}, {});
      Client organiser(server.port(), "organiser");
      Client player = Client::registered(server.port(), "Astrid");
      for (std::size_t stage = 0; stage < reached; ++stage) stages()[stage](player, organiser);
      has_worked = check(operation.call(server.port(), player.key())) || has_worked;
      if (operation.path.ends_with("AcceptChallenge"))
        has_worked = check(operation.call(server.port(), kKeyOfRagnar)) || has_worked;
      has_worked = check(operation.call(server.port(), organiser.key())) || has_worked;
      if (check(operation.call(server.port(), "wrong"))) CHECK(operation.spec["security"].items().empty());
    }
    CHECK(has_worked);
  }
}

}  // namespace hnefatafl::test
