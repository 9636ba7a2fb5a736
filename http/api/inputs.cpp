#include "http/api/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "engine/util/ascii.h"
#include "events/formats/json_parser.h"
#include "events/support/unicode.h"
#include "http/error.h"
#include "http/limits.h"

namespace hnefatafl::http {
namespace {

using events::view_of;
using Type = Field::Type;

constexpr std::array<std::string_view, 2> kTruthNames{"false", "true"};

/// Above this, a double no longer holds every whole number.
constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;

[[noreturn]] void refuse(const Field& field, std::string_view complaint) {
  throw ApiError(ErrorCode::bad_request, fmt::format("{} {}.", field.name, complaint));
}

std::string expectation(const Field& field) {
  if (field.type == Type::text) return "a string";
  if (field.type == Type::boolean) return "true or false";
  if (field.type == Type::list) return "a list";
  if (field.type == Type::object) return fmt::format("an object, such as {}", field.example_json());
  if (field.type == Type::choice) return fmt::format("one of {}", fmt::join(field.choices, ", "));
  const std::string_view kind = field.type == Type::integer ? "a whole number" : "a number";
  if (field.lowest && field.highest) return fmt::format("{} from {} to {}", kind, *field.lowest, *field.highest);
  return field.lowest ? fmt::format("{}, {} or more", kind, *field.lowest) : std::string(kind);
}

[[noreturn]] void refuse_value(const Field& field, std::string_view given) {
  refuse(field, fmt::format("must be {}, not {}", expectation(field), given));
}

Inputs::Value from_number(const Field& field, double value) {
  if (field.takes_number) return fmt::format("{}", value);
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
  if (field.type == Type::choice || field.type == Type::boolean) {
    const auto found = engine::find_name(field.type == Type::choice ? field.choices : kTruthNames, given);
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

bool is_empty(const Inputs::Value& value) { return std::holds_alternative<std::monostate>(value); }

bool names(const Field& field, std::string_view key) {
  return engine::equal_ignoring_case(field.name, engine::trim(key));
}

void set_once(const Field& field, Inputs::Value& slot, Inputs::Value value) {
  if (!is_empty(slot) && slot != value) refuse(field, "is given twice, with different values");
  slot = std::move(value);
}

bool is_known(std::span<const Field> fields, std::string_view key) {
  // Nearly every key is spelt exactly, which is quicker to see.
  return std::ranges::count(fields, key, &Field::name) > 0 ||
         std::ranges::any_of(fields, [key](const Field& field) { return names(field, key); });
}

[[noreturn]] void refuse_unknown(std::span<const Field> fields, std::string_view key) {
  std::vector<std::string_view> known(fields.size());
  std::ranges::transform(fields, known.begin(), &Field::name);
  throw ApiError(ErrorCode::bad_request,
                 fmt::format("{} is not an option. These are: {}.", engine::quote(key), fmt::join(known, ", ")));
}

}  // namespace

class Inputs::Reader {
 public:
  Reader(UnknownInputs unknown, IgnoredNames& ignored) : unknown_(unknown), ignored_(ignored) {}

  Inputs read_request(std::span<const Field> fields, const Request& request, bool keeps_fault) const {
    const rapidjson::Value no_body(rapidjson::kObjectType);
    if (request.method != "POST") return read_all(fields, no_body, request.query, keeps_fault);
    try {
      return read_all(fields, parse_body(request.body), request.query, keeps_fault);
    } catch (const ApiError& error) {
      if (!keeps_fault) throw;
      Inputs of_query = read_all(fields, no_body, request.query, true);
      of_query.fault_ = error.what();
      return of_query;
    }
  }

 private:
  void check_known(std::span<const Field> fields, std::string_view key) const {
    if (is_known(fields, key)) return;
    if (unknown_ == UnknownInputs::refused) refuse_unknown(fields, key);
    if (key.empty() || ignored_.size() == kMostIgnoredNames) return;
    std::string name = events::storable(key, kLongestIgnoredName);
    if (std::ranges::count(ignored_, name) == 0) ignored_.push_back(std::move(name));
  }

  Inputs read_all(std::span<const Field> fields, const rapidjson::Value& body, const Pairs& query,
                  bool keeps_fault = false) const {
    for (const auto& member : body.GetObject()) check_known(fields, view_of(member.name));
    for (const auto& [key, given] : query) check_known(fields, key);
    Inputs inputs(fields);
    inputs.values_.resize(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      try {
        inputs.values_[i] = read(fields[i], body, query);
      } catch (const ApiError& error) {
        if (!keeps_fault) throw;
        if (!inputs.fault_) inputs.fault_ = error.what();
      }
    }
    return inputs;
  }

  Value read(const Field& field, const rapidjson::Value& body, const Pairs& query) const {
    Value value;
    for (const auto& member : body.GetObject()) {
      if (names(field, view_of(member.name))) set_once(field, value, from_json(field, member.value));
    }
    if (!is_empty(value)) return value;
    for (const auto& [key, given] : query) {
      if (names(field, key) && !given.empty()) set_once(field, value, from_text(field, given));
    }
    if (!is_empty(value)) return value;
    if (field.required) refuse(field, fmt::format("is missing; it must be {}", expectation(field)));
    return field.fallback ? from_text(field, *field.fallback) : value;
  }

  Value from_json(const Field& field, const rapidjson::Value& given) const {
    if (given.IsNull()) return {};
    if (given.IsString()) return from_text(field, view_of(given));
    if (given.IsNumber()) return from_number(field, given.GetDouble());
    if (given.IsBool() && field.type == Type::boolean) return std::int64_t{given.GetBool() ? 1 : 0};
    if (given.IsBool()) refuse_value(field, given.GetBool() ? "true" : "false");
    if (given.IsArray() && field.type == Type::list) return from_list(field, given);
    if (!given.IsObject() || field.type != Type::object) refuse_value(field, given.IsArray() ? "a list" : "an object");
    try {
      return std::vector{read_all(field.members, given, {})};
    } catch (const ApiError& error) {
      throw ApiError(ErrorCode::bad_request, fmt::format("In {}, {}", field.name, error.what()));
    }
  }

  Value from_list(const Field& field, const rapidjson::Value& given) const {
    if (std::cmp_greater(given.Size(), field.highest.value()))
      refuse(field, fmt::format("has {} items, and the most is {}", given.Size(), *field.highest));
    std::vector<Inputs> items;
    items.reserve(given.Size());
    for (const rapidjson::Value& item : given.GetArray()) {
      try {
        items.push_back(read_item(field, item));
      } catch (const ApiError& error) {
        throw ApiError(ErrorCode::bad_request, fmt::format("{}[{}]{}", field.name, items.size(), error.what()));
      }
    }
    return items;
  }

  Inputs read_item(const Field& list, const rapidjson::Value& given) const {
    const Field& field = list.members.at(0);
    if (given.IsNull()) refuse_value(field, "null");
    if (list.is_batch && given.IsObject()) return read_all(field.members, given, {}, true);
    Inputs item(list.members);
    item.values_.push_back(from_json(field, given));
    return item;
  }

  UnknownInputs unknown_;
  IgnoredNames& ignored_;
};

Inputs::Inputs(std::span<const Field> fields, const Request& request, UnknownInputs unknown, IgnoredNames& ignored,
               bool keeps_fault)
    : Inputs(Reader(unknown, ignored).read_request(fields, request, keeps_fault)) {}

bool Inputs::operator==(const Inputs& other) const { return values_ == other.values_; }

std::span<const Inputs> Inputs::items(std::string_view name) const {
  const auto* found = std::get_if<std::vector<Inputs>>(&find(name));
  return found == nullptr ? std::span<const Inputs>() : *found;
}

std::size_t Inputs::count_items() const {
  std::size_t count = 0;
  for (const Value& value : values_) {
    if (const auto* list = std::get_if<std::vector<Inputs>>(&value)) count += list->size();
  }
  return count;
}

const Inputs::Value& Inputs::find(std::string_view name) const {
  const auto field = std::ranges::find(fields_, name, &Field::name);
  if (field == fields_.end()) throw std::logic_error(fmt::format("the route declares no input {}", name));
  return values_[static_cast<std::size_t>(field - fields_.begin())];
}

}  // namespace hnefatafl::http
