// A client that was written against a release keeps working: its openapi.json is compared with today's.

#include <fmt/format.h>

#include <algorithm>

#include "tests/compatibility/releases.h"
#include "tests/support/schema.h"
#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// The server may take more than it did, and may give only what it did. New fields are free both ways.
enum class Direction { input, reply };

/// The same place in the released document and in today's.
struct Nodes {
  Json old;
  Json now;
  std::string place;

  Nodes operator[](const std::string& key) const { return {old[key], now[key], place + "/" + key}; }
};

std::vector<std::string> dumps_of(const Json& schema, std::string_view key) {
  std::vector<std::string> dumps;
  if (schema.has(key)) std::ranges::transform(schema[key].items(), std::back_inserter(dumps), &Json::dump);
  return dumps;
}

std::string dump_of(const Json& schema, std::string_view key) { return schema.has(key) ? schema[key].dump() : "none"; }

/// Those of a request or a reply, with any that a query value asks for.
Json media_types_of(const Json& body) {
  if (!body.has("x-text-content")) return body["content"];
  std::string usual = body["content"].dump();
  usual.back() = ',';
  return Json(usual + body["x-text-content"].dump().substr(1));
}

/// Those of a union, and of the unions within it.
std::vector<Json> shapes_of(const Json& schema) {
  if (!schema.has("oneOf")) return {schema};
  std::vector<Json> shapes;
  for (const Json& one : schema["oneOf"].items()) std::ranges::copy(shapes_of(one), std::back_inserter(shapes));
  return shapes;
}

class ApiComparison {
 public:
  explicit ApiComparison(Nodes documents) : documents_(std::move(documents)) {}

  Breaks run() && {
    each_kept(documents_["paths"],
              [this](const Nodes& path) { each_kept(path, [this](const Nodes& route) { compare_route(route); }); });
    each_kept(documents_["components"]["securitySchemes"], [this](const Nodes& scheme) {
      same(scheme, {"type", "scheme", "in", "name"});
    });
    each_kept(documents_["components"]["schemas"], [](const Nodes& /*only its name*/) {});
    return std::move(breaks_);
  }

 private:
  void add(const Nodes& nodes, std::string_view what) { breaks_.push_back(fmt::format("{}: {}", nodes.place, what)); }

  void each_kept(const Nodes& objects, const std::function<void(const Nodes&)>& compare) {
    for (const std::string& key : objects.old.keys())
      objects.now.has(key) ? compare(objects[key]) : add(objects, key + " is gone");
  }

  void same(const Nodes& nodes, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (dump_of(nodes.old, key) != dump_of(nodes.now, key)) add(nodes, fmt::format("{} has changed", key));
    }
  }

  /// Each item of the list `key` in `fewer` must be in that of `more`.
  void subset(const Nodes& nodes, std::string_view key, const Json& fewer, const Json& more) {
    for (const std::string& item : dumps_of(fewer, key)) {
      if (std::ranges::count(dumps_of(more, key), item) == 0)
        add(nodes, fmt::format("{} has changed in {}", key, item));
    }
  }

  void compare_route(const Nodes& route) {
    same(route, {"operationId", "security"});
    compare_parameters(route);
    if (route.now.has("requestBody") && !route.old.has("requestBody") && route.now["requestBody"]["required"].boolean())
      add(route, "a body is required");
    if (route.old.has("requestBody"))
      route.now.has("requestBody") ? compare_content(route["requestBody"], Direction::input)
                                   : add(route, "requestBody is gone");
    each_kept(route["responses"], [this](const Nodes& response) { compare_content(response, Direction::reply); });
  }

  void compare_parameters(const Nodes& route) {
    const auto by_name = [](const Json& operation) {
      std::vector<std::string> members;
      for (const Json& each : operation.has("parameters") ? operation["parameters"].items() : std::vector<Json>{})
        members.push_back(each["name"].dump() + ":" + each.dump());
      return Json(fmt::format("{{{}}}", fmt::join(members, ",")));
    };
    const Nodes parameters{by_name(route.old), by_name(route.now), route.place};
    each_kept(parameters, [this](const Nodes& parameter) {
      same(parameter, {"in"});
      compare_schema(parameter["schema"], Direction::input);
    });
    for (const std::string& name : parameters.now.keys()) {
      const bool was_required = parameters.old.has(name) && parameters.old[name]["required"].boolean();
      if (parameters.now[name]["required"].boolean() && !was_required) add(route, name + " is required");
    }
  }

  void compare_content(const Nodes& body, Direction direction) {
    each_kept({media_types_of(body.old), media_types_of(body.now), body.place},
              [&](const Nodes& type) { compare_schema(type["schema"], direction); });
  }

  void compare_schema(const Nodes& schema, Direction direction) {
    if (schema.old.has("oneOf")) return compare_shapes(schema, direction);
    if (schema.now.has("oneOf") && direction == Direction::reply) return compare_with_union(schema);
    compare_words(schema, {schema.now});
    compare_values(schema, direction);
  }

  /// Each word of an open list must still be listed by one of the schemas that stand for it today.
  void compare_words(const Nodes& schema, const std::vector<Json>& today) {
    for (const std::string& word : dumps_of(schema.old, "x-extensible-enum")) {
      const auto lists_it = [&word](const Json& one) {
        return std::ranges::count(dumps_of(one, one.has("enum") ? "enum" : "x-extensible-enum"), word) > 0;
      };
      if (std::ranges::none_of(today, lists_it)) add(schema, word + " is gone");
    }
  }

  void compare_values(const Nodes& schema, Direction direction) {
    if (dump_of(schema.old, "type") != dump_of(schema.now, "type")) return add(schema, "type has changed");

    // What the sender may send, the receiver must take.
    const Json& sent = direction == Direction::input ? schema.old : schema.now;
    const Json& taken = direction == Direction::input ? schema.now : schema.old;
    same(schema, {"default"});
    subset(schema, "required", taken, sent);
    if (sent.has("nullable") && !taken.has("nullable")) add(schema, "nullable has changed");
    if (taken.has("enum")) sent.has("enum") ? subset(schema, "enum", sent, taken) : add(schema, "enum has changed");
    for (const std::string_view bound : {"minimum", "maximum", "maxLength", "maxItems"}) {
      const double sign = bound == "minimum" ? -1 : 1;
      if (taken.has(bound) && (!sent.has(bound) || sign * sent[bound].number() > sign * taken[bound].number()))
        add(schema, fmt::format("{} has changed", bound));
    }
    if (schema.old.has("items")) compare_schema(schema["items"], direction);
    if (schema.old.has("properties") && !schema.old["properties"].keys().empty())
      each_kept(schema["properties"], [&](const Nodes& field) { compare_schema(field, direction); });
  }

  /// Only a union with a discriminator may grow, as the types of event do.
  void compare_shapes(const Nodes& schema, Direction direction) {
    const std::vector<Json> old = schema.old["oneOf"].items();
    const std::vector<Json> now = schema.now.has("oneOf") ? schema.now["oneOf"].items() : std::vector<Json>{};
    if (now.size() < old.size() || (now.size() > old.size() && !schema.old.has("discriminator")))
      return add(schema, "oneOf has changed");
    for (std::size_t i = 0; i < old.size(); ++i) compare_schema({old[i], now[i], schema.place}, direction);
  }

  /// One object has been split into shapes. Each must be such an object, and together they must have all its fields.
  void compare_with_union(const Nodes& schema) {
    const std::vector<Json> shapes = shapes_of(schema.now);
    for (const Json& shape : shapes) subset(schema, "required", schema.old, shape);
    if (schema.now.has("nullable") && !schema.old.has("nullable")) add(schema, "nullable has changed");
    for (const std::string& key : schema.old["properties"].keys()) {
      const Nodes field{schema.old["properties"][key], schema.now, fmt::format("{}/{}", schema.place, key)};
      std::vector<Json> today;
      for (const Json& shape : shapes) {
        if (shape["properties"].has(key)) today.push_back(shape["properties"][key]);
      }
      if (today.empty()) add(schema, key + " is gone");
      compare_words(field, today);
      for (const Json& one : today) compare_values({field.old, one, field.place}, Direction::reply);
    }
  }

  Nodes documents_;
  Breaks breaks_;
};

Breaks api_breaks(const std::string& old, const std::string& now) {
  return ApiComparison({without_references(Json(old)), without_references(Json(now)), ""}).run();
}

}  // namespace

TEST_CASE_METHOD(TestServer, "every route, input and reply field of a release is still there, as it was") {
  const std::string today = Client(port()).get("openapi.json").body;
  for (const auto& release : releases()) {
    // The one exception: a tournament's format was a closed list, and a ladder has a new one.
    const std::string opened = Process(fmt::format(R"(jq '(.paths[][].responses | .. | objects | .format? | objects |
      select(.enum == ["round_robin", "gauntlet", "swiss"])) |= (."x-extensible-enum" = .enum | del(.enum))' {})",
                                                   (release / "openapi.json").string()))
                                   .wait()
                                   .out;
    CHECK(api_breaks(opened, today) == kNoBreaks);
  }
}

TEST_CASE_METHOD(Workbench, "the comparison of APIs sees each kind of break, and lets an API grow") {
  const std::string old = read_file(releases().at(0) / "openapi.json");
  write("old.json", old);
  const auto breaks_after = [&](std::string_view edit) {
    return api_breaks(old, output_of(fmt::format(R"(jq '
        def route(name): .paths["/api/Hnefatafl/" + name];
        def json: .content["application/json"].schema;
        def body: route("Queue").post.requestBody | json;
        def reply: route("Game").get.responses["200"] | json;
        def event: route("Events").get.responses["200"] | json.properties.events.items;
        def by_type: {{oneOf: [.properties.type["x-extensible-enum"][] as $type |
                              .properties.type = {{type: "string", enum: [$type]}}]}};
        {}' old.json)",
                                                 edit)));
  };
  for (const auto& [edit, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"(del(route("Resign")))", "Resign is gone"},
           {R"(del(route("Tournaments").get))", "get is gone"},
           {R"(route("Games").get.security = [{bearer: []}])", "security has changed"},
           {R"(del(route("Game").get.parameters[1]))", "wait is gone"},
           {R"(route("Game").get.parameters[0].required = true)", "gameId is required"},
           {"del(body.properties.level)", "level is gone"},
           {R"(body.required = ["level"])", "required has changed"},
           {"body.properties.level.maximum = 4", "maximum has changed"},
           {"body.properties.level.minimum = 2", "minimum has changed"},
           {R"(body.properties.wantSide.default = "attackers")", "default has changed"},
           {R"(body.properties.wantSide.enum -= ["any"])", "enum has changed"},
           {"del(reply.properties.fen)", "fen is gone"},
           {R"(reply.required -= ["fen"])", "required has changed"},
           {R"(reply.properties.board.items.type = "integer")", "board/items: type has changed"},
           {"reply.properties.fen.nullable = true", "nullable has changed"},
           {R"(reply.properties.status.enum += ["paused"])", "enum has changed"},
           {R"(reply.properties.endReason["x-extensible-enum"] -= ["timeout"])", "timeout"},
           {R"(del(route("QueueStatus").get.responses["200"] | json.oneOf[1].properties.side))", "side is gone"},
           {"del(.components.schemas.Error.properties.code)", "code is gone"},
           {R"(del(route("Replay").get.responses["200"].content["text/plain"]))", "text/plain is gone"},
           {"event |= (by_type | del(.oneOf[4]))", R"("MovePlayed" is gone)"},
           {R"(event |= (by_type | .oneOf[4].required -= ["seq"]))", "required has changed"},
           {"event |= (by_type | .oneOf[4].properties.seq.nullable = true)", "nullable has changed"},
           {"event |= (by_type | del(.oneOf[].properties.time))", "time is gone"},
       }) {
    INFO(edit);
    CHECK_THAT(fmt::format("{}", fmt::join(breaks_after(edit), "\n")), contains(cause));
  }
  CHECK(breaks_after(R"(route("New") = route("Game") | event |= by_type | body.properties.more = {type: "string"} |
                        body.properties.level.maximum = 6 | reply.properties.more = {type: "string"})") == kNoBreaks);
}

}  // namespace hnefatafl::test
