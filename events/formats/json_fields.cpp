#include "events/formats/json_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "engine/util/ascii.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

std::string_view text_of(const rapidjson::Value& value, std::string_view name) {
  if (!value.IsString()) throw BadRecord("{} must be a string", name);
  if (!is_utf8(view_of(value))) throw BadRecord("{} is not valid Unicode", name);
  return view_of(value);
}

/// The value of a number or a numeric string, or else NaN.
double number_in(const rapidjson::Value& value) {
  if (value.IsNumber()) return value.GetDouble();
  const std::string_view digits = value.IsString() ? engine::trim(view_of(value)) : "";
  double number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  return error == std::errc{} && end == digits.end() ? number : std::nan("");
}

std::int64_t integer_in(const rapidjson::Value& value, std::string_view name, std::int64_t lowest,
                        std::int64_t highest) {
  const double number = number_in(value);
  if (number != std::trunc(number) || number < static_cast<double>(lowest) || number > static_cast<double>(highest)) {
    throw BadRecord("{} must be a whole number from {} to {}", name, lowest, highest);
  }
  return static_cast<std::int64_t>(number);
}

}  // namespace

JsonFields::JsonFields(const rapidjson::Value& object) : object_(&object) {
  if (!object.IsObject()) throw BadRecord("a JSON object is expected here");
}

std::string_view JsonFields::text(std::string_view name) const { return text_of(get(name), name); }

bool JsonFields::boolean(std::string_view name) const {
  if (!get(name).IsBool()) throw BadRecord("{} must be true or false", name);
  return get(name).GetBool();
}

double JsonFields::number(std::string_view name) const {
  const double number = number_in(get(name));
  if (!std::isfinite(number)) throw BadRecord("{} must be a number", name);
  return number;
}

std::int64_t JsonFields::integer(std::string_view name, std::int64_t lowest, std::int64_t highest) const {
  return integer_in(get(name), name, lowest, highest);
}

std::uint32_t JsonFields::count(std::string_view name, std::uint32_t lowest) const {
  return static_cast<std::uint32_t>(integer(name, lowest, std::numeric_limits<std::uint32_t>::max()));
}

Seq JsonFields::seq(std::string_view name, int lowest) const {
  return static_cast<Seq>(integer(name, lowest, kHighestSeq));
}

void JsonFields::read_counts(std::string_view name, std::span<std::uint32_t> counts) const {
  const auto items = list(name);
  if (items.Size() != counts.size()) throw BadRecord("{} must have {} items", name, counts.size());
  std::ranges::transform(items, counts.begin(), [name](const rapidjson::Value& item) {
    return static_cast<std::uint32_t>(integer_in(item, name, 0, std::numeric_limits<std::uint32_t>::max()));
  });
}

std::size_t JsonFields::choice(std::string_view name, std::span<const std::string_view> choices) const {
  const std::string_view given = text(name);
  const auto found = engine::find_name(choices, given);
  if (!found) throw BadRecord("{} must be one of {}, not {}", name, fmt::join(choices, ", "), engine::quote(given));
  return *found;
}

std::vector<std::string_view> JsonFields::texts(std::string_view name) const {
  std::vector<std::string_view> items;
  for (const rapidjson::Value& item : list(name)) items.push_back(text_of(item, name));
  return items;
}

std::vector<JsonFields> JsonFields::objects(std::string_view name) const {
  std::vector<JsonFields> items;
  for (const rapidjson::Value& item : list(name)) items.emplace_back(item);
  return items;
}

const rapidjson::Value* JsonFields::find(std::string_view name) const {
  const rapidjson::Value* found = nullptr;
  for (const auto& member : object_->GetObject()) {
    if (!engine::equal_ignoring_case(view_of(member.name), name) || member.value.IsNull()) continue;
    if (found != nullptr && *found != member.value) throw BadRecord("{} is given twice, with different values", name);
    found = &member.value;
  }
  return found;
}

const rapidjson::Value& JsonFields::get(std::string_view name) const {
  const rapidjson::Value* value = find(name);
  if (value == nullptr) throw BadRecord("{} is missing", name);
  return *value;
}

rapidjson::Value::ConstArray JsonFields::list(std::string_view name) const {
  const rapidjson::Value& value = get(name);
  if (!value.IsArray()) throw BadRecord("{} must be a list", name);
  return value.GetArray();
}

}  // namespace hnefatafl::events
