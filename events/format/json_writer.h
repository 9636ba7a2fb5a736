#pragma once

#include <rapidjson/writer.h>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>

namespace hnefatafl::events {

/// Text that is JSON already.
struct RawJson {
  std::string_view text;
};

/// Streams JSON into a string. An empty optional is written as null.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& output) : sink_{output} {}

  template <class Value>
  void field(std::string_view key, const Value& content) {
    value(key);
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

  void value(std::string_view text) { writer_.String(text.empty() ? "" : text.data(), size_of(text)); }
  void value(RawJson raw) { writer_.RawValue(raw.text.data(), raw.text.size(), rapidjson::kObjectType); }

  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      writer_.Bool(number);
    } else {
      writer_.Int64(static_cast<std::int64_t>(number));
    }
  }

  template <class Value>
  void value(const std::optional<Value>& content) {
    if (content) return value(*content);
    writer_.Null();
  }

 private:
  /// RapidJSON's output stream concept, which fixes these names.
  struct Sink {
    using Ch = char;
    std::string& output;
    void Put(char c) { output.push_back(c); }  // NOLINT(readability-identifier-naming)
    void Flush() {}                            // NOLINT(readability-identifier-naming)
  };

  static rapidjson::SizeType size_of(std::string_view text) { return static_cast<rapidjson::SizeType>(text.size()); }

  Sink sink_;
  rapidjson::Writer<Sink> writer_{sink_};
};

/// The JSON value that `write(JsonWriter&)` writes.
template <class Write>
std::string to_json(Write write) {
  std::string output;
  JsonWriter json(output);
  write(json);
  return output;
}

/// The JSON object whose members `write(JsonWriter&)` writes.
template <class Write>
std::string json_object(Write write_members) {
  return to_json([&](JsonWriter& json) { json.object([&] { write_members(json); }); });
}

}  // namespace hnefatafl::events
