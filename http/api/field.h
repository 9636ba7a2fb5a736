#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hnefatafl::http {

/// Those that are `ignored` are listed in the reply.
enum class UnknownInputs { ignored, unreported, refused };

/// Describes one value of a request or a reply. Request reading, Docs and openapi.json all work from it.
struct Field {
  enum class Type { text, choice, integer, number, boolean, list, object, map, one_of };

  Type type = Type::text;
  std::string_view name;
  std::string about;
  std::string example{};  ///< JSON. Without one, a list or an object takes its members' examples.
  bool required = true;
  bool nullable = false;
  std::optional<std::string> fallback{};  ///< The default, as a query would spell it.
  std::optional<std::int64_t> lowest{};
  std::optional<std::int64_t> highest{};  ///< For text, the most characters, and for a list the most items.
  std::span<const std::string_view> choices{};
  bool has_more = false;         ///< Other choices, or other members, than those listed.
  std::vector<Field> members{};  ///< A list or a map has one: its item. Those of a `one_of` are its shapes.
  bool takes_number = false;     ///< Text that may be sent as a number too.
  bool is_batch = false;         ///< A list whose items are refused one by one.
  bool is_in_example = true;     ///< Whether the example request has it.
  std::string_view schema{};     ///< The name under which openapi.json defines it once.
  bool is_constant = false;      ///< Its example is its only value, as with the tag of a shape in a `one_of`.

  Field optional() &&;
  Field or_null() &&;
  Field by_default(std::string value) &&;
  Field at_least(std::int64_t value) &&;
  Field at_most(std::int64_t value) &&;
  Field open_ended() &&;
  Field or_number() &&;
  Field as_batch() &&;
  Field not_in_example() &&;
  Field constant() &&;
  Field named(std::string_view schema_name) &&;
  Field with_example(std::string json) &&;

  std::string example_json() const;
};

/// A JSON object with the example of each input that the example request has.
std::string example_request(std::span<const Field> inputs);

Field text(std::string_view name, std::string about, std::string_view example);
Field choice(std::string_view name, std::string about, std::span<const std::string_view> choices,
             std::string_view example);
Field integer(std::string_view name, std::string about, std::int64_t example);
Field number(std::string_view name, std::string about, std::int64_t example);
Field boolean(std::string_view name, std::string about, bool example);
Field list(std::string_view name, std::string about, Field item);
Field object(std::string_view name, std::string about, std::vector<Field> members);

// Only for replies.

/// An object with any keys.
Field map_of(std::string_view name, std::string about, Field item);

/// A union of objects. A constant member or a key of its own must tell each shape from the others.
Field one_of(std::string_view name, std::string about, std::vector<Field> shapes);

}  // namespace hnefatafl::http
