#include "http/routes/openapi_schemas.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "events/projections/game_filter.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using Type = Field::Type;

/// In OpenAPI 3.0, `nullable` does not reach through a reference, so null is a shape beside it.
constexpr std::string_view kNullSchema = R"({"type":"object","nullable":true,"enum":[null]})";

struct WordList {
  std::string_view name;
  std::vector<std::string_view> words;

  WordList(std::string_view schema_name, std::span<const std::string_view> choices, std::string_view last = "")
      : name(schema_name), words(choices.begin(), choices.end()) {
    if (!last.empty()) words.push_back(last);
  }
};

/// A closed list is known by its words, so that no field that has it can forget its name.
std::string_view name_of_list(std::span<const std::string_view> choices) {
  static const std::vector<WordList> lists{{"Authority", events::kAuthorityNames},
                                           {"EloModel", engine::kEloModelNames},
                                           {"EndReason", engine::kEndReasonNames},
                                           {"FinalStatus", std::span(engine::kStatusNames).subspan(1)},
                                           {"GameResult", events::kGameResultNames},
                                           {"GameStatus", engine::kStatusNames},
                                           {"Hypothesis", engine::kHypothesisNames},
                                           {"PlayerKind", events::kPlayerKindNames},
                                           {"Side", engine::kSideNames},
                                           {"TournamentFormat", events::kTournamentFormatNames},
                                           {"TournamentStatus", events::kTournamentStatusNames},
                                           {"Variant", engine::kVariantNames},
                                           {"VariantFilter", engine::kVariantNames, "any"},
                                           {"WantOpponent", events::kWantOpponentNames},
                                           {"WantSide", events::kWantSideNames}};
  for (const WordList& list : lists) {
    if (std::ranges::equal(list.words, choices)) return list.name;
  }
  return "";
}

std::string_view schema_name_of(const Field& field) {
  const bool is_closed_list = field.type == Type::choice && !field.has_more;
  return field.schema.empty() && is_closed_list ? name_of_list(field.choices) : field.schema;
}

std::string path_of_schema(std::string_view name) { return fmt::format("#/components/schemas/{}", name); }

std::string_view schema_type(Type type) {
  switch (type) {
    case Type::text:
    case Type::choice: return "string";
    case Type::integer: return "integer";
    case Type::number: return "number";
    case Type::boolean: return "boolean";
    case Type::list: return "array";
    case Type::object:
    case Type::map:
    case Type::one_of: break;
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

/// The constant word that a shape has under that key, as JSON. Empty if it has none.
std::string tag_of(const Field& shape, std::string_view key) {
  if (shape.type == Type::one_of) return tag_of(shape.members.at(0), key);
  const auto found = std::ranges::find(shape.members, key, &Field::name);
  return found != shape.members.end() && found->is_constant && found->type == Type::text ? found->example : "";
}

/// The key whose word tells the shapes apart, if there is one. OpenAPI takes no other kind of tag.
std::string_view discriminator_of(const std::vector<Field>& shapes) {
  for (const Field& member : shapes.front().members) {
    if (tag_of(shapes.front(), member.name) != tag_of(shapes.back(), member.name)) return member.name;
  }
  return "";
}

void write_union(JsonWriter& json, const std::vector<Field>& shapes) {
  json.list("oneOf", shapes, [&](const Field& shape) { json.object([&] { write_schema(json, shape); }); });
  const std::string_view key = discriminator_of(shapes);
  if (key.empty()) return;
  json.object("discriminator", [&] {
    json.field("propertyName", key);
    json.object("mapping", [&] {
      for (const Field& shape : shapes) {
        const std::string quoted = tag_of(shape, key);
        json.field(quoted.substr(1, quoted.size() - 2), path_of_schema(shape.schema));
      }
    });
  });
}

void write_annotations(JsonWriter& json, const Field& field) {
  if (!field.about.empty()) json.field("description", field.about);
  if (field.fallback && schema_type(field.type) == "string") json.field("default", *field.fallback);
  if (field.fallback && schema_type(field.type) != "string") json.field("default", RawJson{*field.fallback});
  if (!field.example.empty()) json.field("example", RawJson{field.example});
}

void write_in_full(JsonWriter& json, const Field& field) {
  json.field("type", schema_type(field.type));
  if (field.type == Type::integer) json.field("format", "int64");
  write_annotations(json, field);
  if (field.nullable) json.field("nullable", true);
  if (field.lowest) json.field("minimum", *field.lowest);
  const std::string_view most = field.type == Type::list ? "maxItems" : "maximum";
  if (field.highest) json.field(schema_type(field.type) == "string" ? "maxLength" : most, *field.highest);
  if (field.is_constant) json.field("enum", RawJson{fmt::format("[{}]", field.example)});
  if (field.type == Type::choice) write_choices(json, field);
  if (field.type == Type::list) json.object("items", [&] { write_schema(json, field.members.at(0)); });
  if (field.type == Type::map) json.object("additionalProperties", [&] { write_schema(json, field.members.at(0)); });
  if (field.type == Type::object) write_members(json, field);
  if (field.type == Type::one_of) write_union(json, field.members);
}

/// An object's member, or an input, is described where it is used. An item or a shape of a union is described once.
bool is_described_in_place(const Field& field) { return !field.name.empty(); }

/// A shape gains `ignored` where it is a whole reply, and is still the same.
std::span<const Field> own_members(const Field& shape) {
  const bool has_ignored = !shape.members.empty() && shape.members.back().name == ignored_field().name;
  return std::span(shape.members).first(shape.members.size() - (has_ignored ? 1 : 0));
}

/// Only their examples may differ.
bool is_same_shape(const Field& one, const Field& other) {
  const auto kind = [](const Field& f) { return std::tie(f.type, f.lowest, f.highest, f.has_more, f.is_constant); };
  const auto use = [](const Field& f) {
    return std::tie(f.name, f.about, f.required, f.nullable, f.fallback, f.schema);
  };
  return kind(one) == kind(other) && (!one.is_constant || one.example == other.example) &&
         std::ranges::equal(one.choices, other.choices) &&
         std::ranges::equal(own_members(one), own_members(other),
                            [&](const Field& a, const Field& b) { return use(a) == use(b) && is_same_shape(a, b); });
}

}  // namespace

void write_reference(JsonWriter& json, std::string_view schema_name) {
  json.field("$ref", path_of_schema(schema_name));
}

void write_schema(JsonWriter& json, const Field& field) {
  const std::string_view name = schema_name_of(field);
  if (name.empty()) return write_in_full(json, field);
  if (!is_described_in_place(field) && !field.nullable) return write_reference(json, name);
  // Anything beside a `$ref` is ignored, so it is wrapped.
  const std::string reference = json_object([name](JsonWriter& inner) { write_reference(inner, name); });
  if (field.nullable) {
    json.field("oneOf", RawJson{fmt::format("[{},{}]", reference, kNullSchema)});
  } else {
    json.field("allOf", RawJson{fmt::format("[{}]", reference)});
  }
  write_annotations(json, field);
}

void NamedSchemas::add(const Field& field) {
  if (const std::string_view name = schema_name_of(field); !name.empty()) return add(std::string(name), field);
  for (const Field& member : field.members) add(member);
}

void NamedSchemas::add(const std::string& name, const Field& shape) {
  const auto [entry, is_new] = shapes_.try_emplace(name, shape);
  Field& kept = entry->second;
  if (!is_same_shape(kept, shape)) throw std::logic_error(fmt::format("two shapes are named {}", name));
  if (shape.members.size() > kept.members.size()) kept.members = shape.members;
  if (!is_new) return;
  kept.nullable = false;
  kept.fallback.reset();
  if (is_described_in_place(shape) || shape.type == Type::choice) kept.about = kept.example = "";
  for (const Field& member : shape.members) add(member);
}

void NamedSchemas::write(JsonWriter& json) const {
  for (const auto& entry : shapes_) json.object(entry.first, [&] { write_in_full(json, entry.second); });
}

}  // namespace hnefatafl::http
