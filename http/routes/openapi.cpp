// The openapi.json route: the route table as OpenAPI 3.0.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/util/ascii.h"
#include "http/api/authentication.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/openapi_schemas.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

constexpr std::string_view kOpenApiVersion = "3.0.3";

/// Relative to this document's own address, so it holds under any path that a proxy gives the server.
constexpr std::string_view kServers = R"([{"url":"../.."}])";

bool has_body(const Route& route) { return route.method == Method::post && !route.inputs.empty(); }

std::string body_name(const Route& route) { return fmt::format("{}Request", route.name); }

Field body_of(const Route& route) { return object("", "", route.inputs).with_example(example_request(route.inputs)); }

Field reply_of(const Route& route) {
  std::vector<Field> shapes = route.replies;
  for (Field& shape : shapes) shape.name = "";  // That is its key in Docs.
  return shapes.size() == 1 ? shapes[0] : one_of("", "", shapes);
}

/// Unless its shape has a name, a reply is named after its route.
std::string reply_name(const Route& route) {
  if (route.replies.size() == 1 && !route.replies[0].schema.empty()) return std::string(route.replies[0].schema);
  return fmt::format("{}{}", route.name, route.method == Method::post ? "Reply" : "");
}

Field error_shape() {
  return object("", "A refusal. It has changed nothing.",
                {error_field(), error_code_field(),
                 integer("gameId", "With already_playing and game_over: the game.", 1).optional(), ignored_field()});
}

template <class WriteSchema>
void write_content(JsonWriter& json, WriteSchema write, std::string_view key = "content",
                   std::string_view type = kJsonType) {
  json.object(key, [&] { json.object(type, [&] { json.object("schema", write); }); });
}

/// Its schema stays here, since generators take a member with a default in `components/schemas` to be required.
void write_body(JsonWriter& json, const Route& route) {
  json.field("required", std::ranges::any_of(route.inputs, &Field::required));
  write_content(json, [&] {
    json.field("title", body_name(route));
    write_schema(json, body_of(route));
  });
}

void write_inputs(JsonWriter& json, const Route& route) {
  if (has_body(route))
    return json.object("requestBody", [&] { json.field("$ref", "#/components/requestBodies/" + body_name(route)); });
  json.list("parameters", route.inputs, [&](const Field& input) {
    json.object([&] {
      json.field("name", input.name);
      json.field("in", "query");
      json.field("description", input.about);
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
    const TextReply& other = route.text_reply;
    json.field("description", other.type.empty() ? "Done." : fmt::format("Done. {}", other.about));
    write_content(json, [&] { write_reference(json, reply_name(route)); });
    // OpenAPI cannot tie a media type to a query value. In `content`, every caller would get "this object, or text".
    if (!other.type.empty())
      write_content(
          json, [&] { json.field("type", "string"); }, "x-text-content", other.type);
  });
  for (const auto& error : errors_by_status(route)) {
    json.object(std::to_string(error.first), [&] {
      json.field("description", fmt::format("{}", fmt::join(error.second, " ")));
      write_content(json, [&] { write_reference(json, "Error"); });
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
  NamedSchemas schemas;
  schemas.add("Error", error_shape());
  json.object("requestBodies", [&] {
    for (const Route& route : route_table()) {
      schemas.add(reply_name(route), reply_of(route));
      for (const Field& input : route.inputs) schemas.add(input);
      if (has_body(route)) json.object(body_name(route), [&] { write_body(json, route); });
    }
  });
  json.object("schemas", [&] { schemas.write(json); });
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
      json.field("description", "9x9 Viking chess. Expect new fields, error codes, end reasons and types of event.");
      json.field("license", RawJson{R"({"name":"MIT","url":"https://opensource.org/license/mit"})"});
    });
    json.field("servers", RawJson{kServers});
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
          .replies = {response({text("openapi", "The version of the format.", kOpenApiVersion)})
                          .open_ended()
                          .named("OpenApiDocument")},
          .handle = show_openapi};
}

}  // namespace hnefatafl::http
