#include "http/api/field.h"

#include <fmt/core.h>

#include <utility>

#include "http/json.h"

namespace hnefatafl::http {
namespace {

template <class Example>
Field scalar(Field::Type type, std::string_view name, std::string about, Example example) {
  return {type, name, std::move(about), to_json([&](JsonWriter& json) { json.value(example); })};
}

}  // namespace

Field Field::optional() && {
  required = false;
  return std::move(*this);
}

Field Field::or_null() && {
  nullable = true;
  return std::move(*this);
}

Field Field::by_default(std::string value) && {
  fallback = std::move(value);
  return std::move(*this).optional();
}

Field Field::at_least(std::int64_t value) && {
  lowest = value;
  return std::move(*this);
}

Field Field::at_most(std::int64_t value) && {
  highest = value;
  return std::move(*this);
}

Field Field::open_ended() && {
  has_more = true;
  return std::move(*this);
}

Field Field::or_number() && {
  takes_number = true;
  return std::move(*this);
}

Field Field::as_batch() && {
  is_batch = true;
  return std::move(*this);
}

Field Field::not_in_example() && {
  is_in_example = false;
  return std::move(*this);
}

Field Field::constant() && {
  is_constant = true;
  return std::move(*this);
}

Field Field::named(std::string_view schema_name) && {
  schema = schema_name;
  return std::move(*this);
}

Field Field::with_example(std::string json) && {
  example = std::move(json);
  return std::move(*this);
}

std::string Field::example_json() const {
  if (!example.empty()) return example;
  if (type == Type::list) return fmt::format("[{}]", members.at(0).example_json());
  if (type == Type::one_of) return members.at(0).example_json();
  if (type == Type::map) return "{}";
  return json_object([this](JsonWriter& json) {
    for (const Field& member : members) {
      if (member.required) json.field(member.name, RawJson{member.example_json()});
    }
  });
}

std::string example_request(std::span<const Field> inputs) {
  return json_object([&](JsonWriter& json) {
    for (const Field& input : inputs) {
      if (input.is_in_example) json.field(input.name, RawJson{input.example_json()});
    }
  });
}

Field text(std::string_view name, std::string about, std::string_view example) {
  return scalar(Field::Type::text, name, std::move(about), example);
}

Field choice(std::string_view name, std::string about, std::span<const std::string_view> choices,
             std::string_view example) {
  Field field = scalar(Field::Type::choice, name, std::move(about), example);
  field.choices = choices;
  return field;
}

Field integer(std::string_view name, std::string about, std::int64_t example) {
  return scalar(Field::Type::integer, name, std::move(about), example);
}

Field number(std::string_view name, std::string about, std::int64_t example) {
  return scalar(Field::Type::number, name, std::move(about), example);
}

Field boolean(std::string_view name, std::string about, bool example) {
  return scalar(Field::Type::boolean, name, std::move(about), example);
}

Field list(std::string_view name, std::string about, Field item) {
  return {.type = Field::Type::list, .name = name, .about = std::move(about), .members = {std::move(item)}};
}

Field object(std::string_view name, std::string about, std::vector<Field> members) {
  return {.type = Field::Type::object, .name = name, .about = std::move(about), .members = std::move(members)};
}

Field map_of(std::string_view name, std::string about, Field item) {
  return {.type = Field::Type::map, .name = name, .about = std::move(about), .members = {std::move(item)}};
}

Field one_of(std::string_view name, std::string about, std::vector<Field> shapes) {
  return {.type = Field::Type::one_of, .name = name, .about = std::move(about), .members = std::move(shapes)};
}

}  // namespace hnefatafl::http
