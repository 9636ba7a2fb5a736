#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "events/formats/json_parser.h"
#include "events/support/ids.h"

namespace hnefatafl::events {

/// The members of a stored JSON object, by names in any letter case. Each accessor throws a `BadRecord` that names the
/// field if it is missing or has another type.
class JsonFields {
 public:
  explicit JsonFields(const rapidjson::Value& object);

  /// Null counts as missing.
  bool has(std::string_view name) const { return find(name) != nullptr; }

  std::string_view text(std::string_view name) const;
  bool boolean(std::string_view name) const;
  double number(std::string_view name) const;
  std::int64_t integer(std::string_view name, std::int64_t lowest, std::int64_t highest) const;

  /// A whole number that fits an id.
  std::uint32_t count(std::string_view name, std::uint32_t lowest = 0) const;
  Seq seq(std::string_view name, int lowest = 0) const;

  /// A list of exactly so many.
  void read_counts(std::string_view name, std::span<std::uint32_t> counts) const;

  /// The place of the text among `choices`.
  std::size_t choice(std::string_view name, std::span<const std::string_view> choices) const;

  std::vector<std::string_view> texts(std::string_view name) const;
  JsonFields object(std::string_view name) const { return JsonFields(get(name)); }
  std::vector<JsonFields> objects(std::string_view name) const;

 private:
  const rapidjson::Value* find(std::string_view name) const;
  const rapidjson::Value& get(std::string_view name) const;
  rapidjson::Value::ConstArray list(std::string_view name) const;

  const rapidjson::Value* object_;
};

}  // namespace hnefatafl::events
