#pragma once

#include <rapidjson/writer.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/move.h"
#include "events/formats/string_sink.h"

namespace hnefatafl::events {

/// Text that is JSON already.
struct RawJson {
  std::string_view text;
};

/// Streams JSON into a string. An empty optional is written as null. A number must be finite.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& output) : sink_{output} {}

  template <class Value>
  void field(std::string_view key, const Value& content) {
    value(key);
    value(content);
  }

  /// A key that is written out in the source needs no escapes.
  template <std::size_t Size, class Value>
  void field(const char (&key)[Size], const Value& content) {  // NOLINT(modernize-avoid-c-arrays)
    std::array<char, Size + 1> quoted;
    quoted.fill('"');
    std::copy_n(key, Size - 1, quoted.begin() + 1);
    value(RawJson{{quoted.data(), quoted.size()}});
    value(content);
  }

  template <std::invocable Members>
  void object(Members write_members) {
    writer_.StartObject();
    write_members();
    writer_.EndObject();
  }

  template <std::invocable Members>
  void object(std::string_view key, Members write_members) {
    value(key);
    object(write_members);
  }

  template <class Value, class Write>
  void object_or_null(std::string_view key, const std::optional<Value>& content, Write write_members) {
    value(key);
    content ? object([&] { write_members(*content); }) : null();
  }

  template <class Items, class Write>
  void list(const Items& items, Write write_item) {
    writer_.StartArray();
    for (const auto& item : items) write_item(item);
    writer_.EndArray();
  }

  template <class Items, class Write>
  void list(std::string_view key, const Items& items, Write write_item) {
    value(key);
    list(items, write_item);
  }

  template <class Items>
  void list_of_values(std::string_view key, const Items& items) {
    list(key, items, [this](const auto& item) { this->value(item); });
  }

  void null() { writer_.Null(); }
  void value(std::string_view text);
  void value(RawJson raw) { next_value().append(raw.text); }
  void value(engine::Move move) { value(std::string_view(move.letters().data(), move.letters().size())); }
  void value(std::span<const engine::Move> moves);

  template <class Number>
  requires std::is_arithmetic_v<Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      value(RawJson{number ? "true" : "false"});
    } else {
      std::array<char, 32> digits;
      value(RawJson{{digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr}});
    }
  }

  template <class Value>
  void value(const std::optional<Value>& content) {
    content ? value(*content) : null();
  }

 private:
  /// Where the next key or value is to be appended whole. RapidJSON writes a byte at a time, so it is given an empty
  /// value, and left with the commas, the colons and the escapes.
  std::string& next_value() {
    writer_.RawValue("", 0, rapidjson::kStringType);
    return sink_.output;
  }

  StringSink sink_;
  rapidjson::Writer<StringSink> writer_{sink_};
};

inline constexpr std::size_t kUsualJsonSize = 1000;

/// The JSON value that `write(JsonWriter&)` writes.
template <class Write>
std::string to_json(Write write, std::size_t likely_size = kUsualJsonSize) {
  std::string output;
  output.reserve(likely_size);
  JsonWriter json(output);
  write(json);
  return output;
}

/// The JSON object whose members `write(JsonWriter&)` writes.
template <class Write>
std::string json_object(Write write_members, std::size_t likely_size = kUsualJsonSize) {
  return to_json([&](JsonWriter& json) { json.object([&] { write_members(json); }); }, likely_size);
}

}  // namespace hnefatafl::events
