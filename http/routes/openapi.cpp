// The openapi.json route: the route table as OpenAPI 3.0.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/util/ascii.h"
#include "http/api/authentication.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using Type = Field::Type;

constexpr std::string_view kOpenApiVersion = "3.0.3";

std::string_view schema_type(Type type) {
  switch (type) {
    case Type::text:
    case Type::choice: return "string";
    case Type::integer: return "integer";
    case Type::number: return "number";
    case Type::boolean: return "boolean";
    case Type::list: return "array";
    case Type::object: break;
  }
  return "object";
}

void write_choices(JsonWriter& json, const Field& field) {
  // A generated client rejects a value that is not in `enum`.
  if (field.has_more) return json.list_of_values("x-extensible-enum", field.choices);
  std::vector<std::optional<std::string_view>> values(field.choices.begin(), field.choices.end());
  if (field.nullable) values.emplace_back();
  json.list_of_values("enum", values);
}

void write_schema(JsonWriter& json, const Field& field);

void write_members(JsonWriter& json, const Field& object) {
  std::vector<std::string_view> required;
  json.object("properties", [&] {
    for (const Field& member : object.members) {
      json.object(member.name, [&] { write_schema(json, member); });
      if (member.required) required.push_back(member.name);
    }
  });
  if (!required.empty()) json.list_of_values("required", required);
  if (object.has_more) json.field("additionalProperties", true);
}

void write_schema(JsonWriter& json, const Field& field) {
  const bool is_string = schema_type(field.type) == "string";
  json.field("type", schema_type(field.type));
  if (field.type == Type::integer) json.field("format", "int64");
  if (!field.about.empty()) json.field("description", field.about);
  if (field.nullable) json.field("nullable", true);
  if (field.lowest) json.field("minimum", *field.lowest);
  const std::string_view most = field.type == Type::list ? "maxItems" : "maximum";
  if (field.highest) json.field(is_string ? "maxLength" : most, *field.highest);
  if (field.fallback && is_string) json.field("default", *field.fallback);
  if (field.fallback && !is_string) json.field("default", RawJson{*field.fallback});
  if (!field.example.empty()) json.field("example", RawJson{field.example});
  if (field.type == Type::choice) write_choices(json, field);
  if (field.type == Type::list) json.object("items", [&] { write_schema(json, field.members.at(0)); });
  if (field.type == Type::object) write_members(json, field);
}

template <class WriteSchema>
void write_content(JsonWriter& json, WriteSchema write, TextReply other = {}) {
  json.object("content", [&] {
    json.object(kJsonType, [&] { json.object("schema", write); });
    if (other.type.empty()) return;
    const Field text{.name = "", .about = std::string(other.about)};
    json.object(other.type, [&] { json.object("schema", [&] { write_schema(json, text); }); });
  });
}

void write_inputs(JsonWriter& json, const Route& route) {
  if (route.method == Method::post) {
    json.object("requestBody", [&] {
      json.field("required", std::ranges::any_of(route.inputs, &Field::required));
      write_content(
          json, [&] { write_schema(json, object("", "", route.inputs).with_example(example_request(route.inputs))); });
    });
    return;
  }
  json.list("parameters", route.inputs, [&](const Field& input) {
    json.object([&] {
      json.field("name", input.name);
      json.field("in", "query");
      json.field("required", input.required);
      json.object("schema", [&] { write_schema(json, input); });
    });
  });
}

/// For each status that the route can refuse with, what its codes mean.
std::map<int, std::vector<std::string>> errors_by_status(const Route& route) {
  std::set<ErrorCode> codes(route.refusals.begin(), route.refusals.end());
  codes.insert({ErrorCode::bad_request, ErrorCode::too_large, ErrorCode::rate_limited, ErrorCode::unavailable});
  if (route.needs_key()) codes.insert(ErrorCode::unauthorized);
  if (route.needs_key() || route.method == Method::post) codes.insert(ErrorCode::forbidden);
  std::map<int, std::vector<std::string>> errors;
  for (const ErrorCode code : codes) {
    const ErrorKind& kind = kind_of(code);
    errors[kind.status].push_back(fmt::format("`{}`: {}", kind.name, kind.meaning));
  }
  return errors;
}

void write_responses(JsonWriter& json, const Route& route) {
  json.object("200", [&] {
    json.field("description", "Done.");
    write_content(
        json,
        [&] {
          if (route.replies.size() == 1) return write_schema(json, route.replies[0]);
          json.list("oneOf", route.replies,
                    [&](const Field& shape) { json.object([&] { write_schema(json, shape); }); });
        },
        route.text_reply);
  });
  for (const auto& error : errors_by_status(route)) {
    json.object(std::to_string(error.first), [&] {
      json.field("description", fmt::format("{}", fmt::join(error.second, " ")));
      write_content(json, [&] { json.field("$ref", "#/components/schemas/Error"); });
    });
  }
}

void write_operation(JsonWriter& json, const Route& route) {
  json.field("operationId", engine::to_lower(name_of(route.method)).append(route.name.substr(0, route.name.find('.'))));
  json.field("summary", route.about);
  json.field("security", RawJson{route.needs_key() ? R"([{"bearer":[]},{"header":[]},{"cookie":[]}])" : "[]"});
  if (!route.inputs.empty()) write_inputs(json, route);
  json.object("responses", [&] { write_responses(json, route); });
}

void write_components(JsonWriter& json) {
  const Field error =
      object("", "A refusal. It has changed nothing.",
             {text("error", "The cause, for people.", "e2 blocks the way from e1 to e3."),
              text("code", "The cause, for programs.", "illegal_move"),
              integer("gameId", "With already_playing and game_over: the game.", 1).optional(), ignored_field()});
  json.object("schemas", [&] { json.object("Error", [&] { write_schema(json, error); }); });
  json.object("securitySchemes", [&] {
    json.field("bearer", RawJson{R"({"type":"http","scheme":"bearer"})"});
    json.field("header", RawJson{R"({"type":"apiKey","in":"header","name":"X-Api-Key"})"});
    json.field("cookie", RawJson{fmt::format(R"({{"type":"apiKey","in":"cookie","name":"{}"}})", kKeyCookie)});
  });
}

void write_paths(JsonWriter& json) {
  std::map<std::string, std::vector<const Route*>> routes_by_path;
  for (const Route& route : route_table()) routes_by_path[route.path()].push_back(&route);
  for (const auto& path : routes_by_path) {
    json.object(path.first, [&] {
      for (const Route* route : path.second) {
        json.object(engine::to_lower(name_of(route->method)), [&] { write_operation(json, *route); });
      }
    });
  }
}

void show_openapi(Call& call) {
  static const std::string document = json_object([](JsonWriter& json) {
    json.field("openapi", kOpenApiVersion);
    json.object("info", [&] {
      json.field("title", "Hnefatafl");
      json.field("version", HNEFATAFL_VERSION);
      json.field("description", "9x9 Viking chess. Expect new fields, error codes and end reasons.");
      json.field("license", RawJson{R"({"name":"MIT"})"});
    });
    json.field("servers", RawJson{R"([{"url":"/"}])"});
    json.object("paths", [&] { write_paths(json); });
    json.object("components", [&] { write_components(json); });
  });
  call.reply(document);
}

}  // namespace

Route openapi_route() {
  return {.method = Method::get,
          .name = "openapi.json",
          .access = Access::open,
          .about = "Describes every route in OpenAPI 3, for client generators.",
          .unknown_inputs = UnknownInputs::unreported,  // OpenAPI allows no key of our own.
          .replies = {response({text("openapi", "The version of the format.", kOpenApiVersion)}).open_ended()},
          .handle = show_openapi};
}

}  // namespace hnefatafl::http
