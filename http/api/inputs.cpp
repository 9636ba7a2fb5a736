#include "http/api/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "engine/ascii.h"
#include "events/format/json_parser.h"
#include "events/unicode.h"
#include "http/error.h"

namespace hnefatafl::http {
namespace {

using events::view_of;
using Type = Field::Type;

/// Above this, a double no longer holds every whole number.
constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;

[[noreturn]] void refuse(const Field& field, std::string_view complaint) {
  throw ApiError(ErrorCode::bad_request, fmt::format("{} {}.", field.name, complaint));
}

std::string expectation(const Field& field) {
  if (field.type == Type::text) return "a string";
  if (field.type == Type::choice) return fmt::format("one of {}", fmt::join(field.choices, ", "));
  const std::string_view kind = field.type == Type::integer ? "a whole number" : "a number";
  if (field.lowest && field.highest) return fmt::format("{} from {} to {}", kind, *field.lowest, *field.highest);
  return field.lowest ? fmt::format("{}, {} or more", kind, *field.lowest) : std::string(kind);
}

[[noreturn]] void refuse_value(const Field& field, std::string_view given) {
  refuse(field, fmt::format("must be {}, not {}", expectation(field), given));
}

Inputs::Value from_number(const Field& field, double value) {
  const bool is_whole = value == std::trunc(value) && std::abs(value) <= static_cast<double>(kLargestExact);
  const bool fits = field.type == Type::number ? std::isfinite(value) : field.type == Type::integer && is_whole;
  if (!fits || (field.lowest && value < static_cast<double>(*field.lowest)) ||
      (field.highest && value > static_cast<double>(*field.highest))) {
    refuse_value(field, fmt::format("the number {}", value));
  }
  if (field.type == Type::integer) return static_cast<std::int64_t>(value);
  return value;
}

Inputs::Value from_text(const Field& field, std::string_view given) {
  if (field.type == Type::text) {
    if (!events::is_utf8(given)) refuse(field, "is not valid Unicode");
    const std::size_t length = events::count_characters(given);
    if (field.highest && std::cmp_greater(length, *field.highest)) {
      refuse(field, fmt::format("has {} characters, and the most is {}", length, *field.highest));
    }
    return std::string(given);
  }
  if (field.type == Type::choice) {
    const auto found = engine::find_name(field.choices, given);
    if (!found) refuse_value(field, engine::quote(given));
    return static_cast<std::int64_t>(*found);
  }
  const std::string_view word = engine::trim(given);
  double value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  if (error != std::errc{} || end != word.end()) refuse_value(field, engine::quote(given));
  return from_number(field, value);
}

rapidjson::Document parse_body(std::string_view text) {
  try {
    rapidjson::Document body = events::parse_json(text);
    if (!body.IsObject()) throw events::JsonError(R"(must be a JSON object, such as {"move": "e2d2"}.)");
    return body;
  } catch (const events::JsonError& error) {
    throw ApiError(ErrorCode::bad_request, fmt::format("The body {}", error.what()));
  }
}

Inputs::Value from_json(const Field& field, const rapidjson::Value& given) {
  if (given.IsNull()) return {};
  if (given.IsString()) return from_text(field, view_of(given));
  if (given.IsNumber()) return from_number(field, given.GetDouble());
  if (given.IsBool()) refuse_value(field, given.GetBool() ? "true" : "false");
  refuse_value(field, given.IsArray() ? "a list" : "an object");
}

bool is_empty(const Inputs::Value& value) { return std::holds_alternative<std::monostate>(value); }

bool names(const Field& field, std::string_view key) {
  return engine::equal_ignoring_case(field.name, engine::trim(key));
}

void set_once(const Field& field, Inputs::Value& slot, Inputs::Value value) {
  if (!is_empty(slot) && slot != value) refuse(field, "is given twice, with different values");
  slot = std::move(value);
}

Inputs::Value read(const Field& field, const rapidjson::Value& body, const Pairs& query) {
  Inputs::Value value;
  if (body.IsObject()) {
    for (const auto& member : body.GetObject()) {
      if (names(field, view_of(member.name))) set_once(field, value, from_json(field, member.value));
    }
  }
  if (!is_empty(value)) return value;
  for (const auto& [key, given] : query) {
    if (names(field, key) && !given.empty()) set_once(field, value, from_text(field, given));
  }
  if (!is_empty(value)) return value;
  if (field.required) refuse(field, fmt::format("is missing; it must be {}", expectation(field)));
  return field.fallback ? from_text(field, *field.fallback) : value;
}

}  // namespace

Inputs::Inputs(std::span<const Field> fields, const Request& request) : fields_(fields) {
  const rapidjson::Document body = request.method == "POST" ? parse_body(request.body) : rapidjson::Document();
  values_.reserve(fields.size());
  for (const Field& field : fields) values_.push_back(read(field, body, request.query));
}

const Inputs::Value& Inputs::find(std::string_view name) const {
  const auto field = std::ranges::find(fields_, name, &Field::name);
  if (field == fields_.end()) throw std::logic_error(fmt::format("the route declares no input {}", name));
  return values_[static_cast<std::size_t>(field - fields_.begin())];
}

}  // namespace hnefatafl::http
