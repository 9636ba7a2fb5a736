#include "tests/support/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "engine/util/ascii.h"

namespace hnefatafl::test {
namespace {

Json target_of(const std::string& reference, Json document) {
  for (std::string_view path = std::string_view(reference).substr(2); !path.empty();)
    document = document[engine::take_until(path, "/")];
  return document;
}

std::string expand(const Json& node, const Json& document);

/// A node's own members win over those of the schema that it wraps.
void gather_members(const Json& node, const Json& document, std::map<std::string, std::string>& members) {
  std::optional<Json> wrapped;
  for (const std::string& key : node.keys()) {
    const bool is_nullable = key == "oneOf" && node[key].items().back().has("nullable");
    if (is_nullable) members.emplace("nullable", "true");
    if (key == "$ref") {
      wrapped = target_of(node[key].text(), document);
    } else if (key == "allOf" || is_nullable) {
      wrapped = node[key].items().at(0);
    } else {
      members.emplace(key, expand(node[key], document));
    }
  }
  if (wrapped) gather_members(*wrapped, document, members);
}

std::string expand(const Json& node, const Json& document) {
  std::vector<std::string> parts;
  if (node.type() == "array") {
    for (const Json& item : node.items()) parts.push_back(expand(item, document));
    return fmt::format("[{}]", fmt::join(parts, ","));
  }
  if (node.type() != "object") return node.dump();
  std::map<std::string, std::string> members;
  gather_members(node, document, members);
  parts.reserve(members.size());
  for (const auto& [key, value] : members) parts.push_back(fmt::format(R"("{}":{})", key, value));
  return fmt::format("{{{}}}", fmt::join(parts, ","));
}

bool members_conform(const Json& value, const Json& schema) {
  if (!schema.has("properties")) {
    return std::ranges::all_of(value.keys(),
                               [&](const auto& key) { return conforms(value[key], schema["additionalProperties"]); });
  }
  const Json properties = schema["properties"];
  const auto required = schema.has("required") ? schema["required"].texts() : std::vector<std::string>{};
  return std::ranges::all_of(required, [&](const auto& key) { return value.has(key); }) &&
         std::ranges::all_of(value.keys(), [&](const auto& key) {
           return properties.has(key) ? conforms(value[key], properties[key]) : schema.has("additionalProperties");
         });
}

}  // namespace

Json without_references(const Json& document) { return Json(expand(document, document)); }

bool conforms(const Json& value, const Json& schema) {
  if (value.is_null()) return schema.has("nullable");
  if (schema.has("oneOf")) {
    return std::ranges::count_if(schema["oneOf"].items(), [&](const Json& one) { return conforms(value, one); }) == 1;
  }
  if (value.type() != schema["type"].text()) return value.type() == "integer" && schema["type"].text() == "number";
  if (schema.has("enum")) return std::ranges::count(schema["enum"].items(), value.dump(), &Json::dump) == 1;
  if (value.type() == "array")
    return std::ranges::all_of(value.items(), [&](const Json& item) { return conforms(item, schema["items"]); });
  return value.type() != "object" || members_conform(value, schema);
}

}  // namespace hnefatafl::test
