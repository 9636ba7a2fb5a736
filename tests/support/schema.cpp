#include "tests/support/schema.h"

#include <algorithm>

namespace hnefatafl::test {
namespace {

bool members_conform(const Json& value, const Json& schema) {
  const Json properties = schema["properties"];
  const auto required = schema.has("required") ? schema["required"].texts() : std::vector<std::string>{};
  return std::ranges::all_of(required, [&](const auto& key) { return value.has(key); }) &&
         std::ranges::all_of(value.keys(), [&](const auto& key) {
           return properties.has(key) ? conforms(value[key], properties[key]) : schema.has("additionalProperties");
         });
}

}  // namespace

bool conforms(const Json& value, const Json& schema) {
  if (schema.has("oneOf")) {
    return std::ranges::count_if(schema["oneOf"].items(), [&](const Json& one) { return conforms(value, one); }) == 1;
  }
  if (value.is_null()) return schema.has("nullable");
  if (value.type() != schema["type"].text()) return value.type() == "integer" && schema["type"].text() == "number";
  if (schema.has("enum")) return std::ranges::count(schema["enum"].items(), value.dump(), &Json::dump) == 1;
  if (value.type() == "array")
    return std::ranges::all_of(value.items(), [&](const Json& item) { return conforms(item, schema["items"]); });
  return value.type() != "object" || members_conform(value, schema);
}

}  // namespace hnefatafl::test
