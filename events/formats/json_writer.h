#pragma once

#include <rapidjson/stringbuffer.h>

#include <array>
#include <charconv>
#include <concepts>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/move.h"
#include "events/support/ids.h"

namespace hnefatafl::events {

/// Text that is JSON already.
struct RawJson {
  std::string_view text;
};

/// Streams JSON into a buffer. An empty optional is written as null. A number must be finite.
///
/// RapidJSON's own writer goes a byte at a time, so it is used only for text that needs escapes. Here every value is
/// followed by a comma, which a closing bracket takes back, so no state is kept.
class JsonWriter {
 public:
  explicit JsonWriter(std::size_t likely_size) : buffer_(nullptr, likely_size) {}

  /// Ends an outermost value with a line feed, as in JSON Lines.
  void end_line();

  /// The lines that have been ended.
  std::string_view lines() const { return {buffer_.GetString(), buffer_.GetSize()}; }
  std::size_t size() const { return buffer_.GetSize(); }
  void clear() { buffer_.Clear(); }

  void key(std::string_view name);

  /// A key that is written out in the source needs no escapes.
  template <std::size_t Size>
  void key(const char (&name)[Size]) {  // NOLINT(modernize-avoid-c-arrays)
    put_quoted<Size - 1>(name, ':');
  }

  template <class Key, class Value>
  void field(const Key& name, const Value& content) {
    key(name);
    value(content);
  }

  template <std::invocable Members>
  void object(Members write_members) {
    buffer_.Put('{');
    write_members();
    close('}');
  }

  template <std::invocable Members>
  void object(std::string_view name, Members write_members) {
    key(name);
    object(write_members);
  }

  template <class Value, class Write>
  void object_or_null(std::string_view name, const std::optional<Value>& content, Write write_members) {
    key(name);
    content ? object([&] { write_members(*content); }) : null();
  }

  template <class Items, class Write>
  void list(const Items& items, Write write_item) {
    buffer_.Put('[');
    for (const auto& item : items) write_item(item);
    close(']');
  }

  template <class Items, class Write>
  void list(std::string_view name, const Items& items, Write write_item) {
    key(name);
    list(items, write_item);
  }

  template <class Items>
  void list_of_values(std::string_view name, const Items& items) {
    list(name, items, [this](const auto& item) { this->value(item); });
  }

  void null() { value(RawJson{"null"}); }
  void value(std::string_view text);
  void value(Instant time);
  void value(engine::Move move) { put_quoted<4>(move.letters().data(), ','); }
  void value(std::span<const engine::Move> moves);

  void value(RawJson raw) {
    char* const start = buffer_.Push(raw.text.size() + 1);
    start[raw.text.copy(start, raw.text.size())] = ',';
  }

  template <class Number>
  requires std::is_arithmetic_v<Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      value(RawJson{number ? "true" : "false"});
    } else {
      constexpr std::size_t kRoom = 32;
      char* const start = buffer_.Push(kRoom);
      char* const end = std::to_chars(start, start + kRoom - 1, number).ptr;
      *end = ',';
      buffer_.Pop(static_cast<std::size_t>(start + kRoom - end - 1));
    }
  }

  template <class Value>
  void value(const std::optional<Value>& content) {
    content ? value(*content) : null();
  }

 private:
  /// Gives where text of that size goes between them.
  [[gnu::always_inline]] char* put_quotes(std::size_t size, char separator) {
    char* const start = buffer_.Push(size + 3);
    start[0] = start[size + 1] = '"';
    start[size + 2] = separator;
    return start + 1;
  }

  template <std::size_t Size>
  void put_quoted(const char* plain, char separator) {
    std::memcpy(put_quotes(Size, separator), plain, Size);
  }

  void close(char bracket);
  char& last_byte();

  rapidjson::StringBuffer buffer_;

  // A memo, since events in a row often share their time.
  std::optional<Instant> last_time_;
  std::array<char, 24> last_time_letters_{};
};

inline constexpr std::size_t kUsualJsonSize = 1000;

/// The JSON value that `write(JsonWriter&)` writes.
template <class Write>
std::string to_json(Write write, std::size_t likely_size = kUsualJsonSize) {
  JsonWriter json(likely_size);
  write(json);
  std::string text(json.lines());
  text.pop_back();  // The comma, which leaves room for a line feed.
  return text;
}

/// The JSON object whose members `write(JsonWriter&)` writes.
template <class Write>
std::string json_object(Write write_members, std::size_t likely_size = kUsualJsonSize) {
  return to_json([&](JsonWriter& json) { json.object([&] { write_members(json); }); }, likely_size);
}

}  // namespace hnefatafl::events
