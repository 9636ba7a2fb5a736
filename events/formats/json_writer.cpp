#include "events/formats/json_writer.h"

#include <rapidjson/writer.h>

#include <array>
#include <cstring>
#include <utility>

#include "events/formats/timestamp.h"

namespace hnefatafl::events {
namespace {

/// A lookup table of the halves of a move in a list, such as `"e2` and `d2",`, so that each is one 4-byte copy.
constexpr auto kMoveHalves = [] {
  std::array<std::array<std::array<char, 4>, engine::kSquareCount>, 2> halves{};
  for (std::size_t index = 0; index < engine::kSquareCount; ++index) {
    const engine::Square square(static_cast<int>(index));
    halves[0][index] = {'"', square.file_letter(), square.rank_digit()};
    halves[1][index] = {square.file_letter(), square.rank_digit(), '"', ','};
  }
  return halves;
}();

constexpr auto kNeedsEscape = [] {
  std::array<bool, 256> needs{};
  for (std::size_t byte = 0; byte < needs.size(); ++byte) needs[byte] = byte < ' ' || byte == '"' || byte == '\\';
  return needs;
}();

}  // namespace

void JsonWriter::end_line() { last_byte() = '\n'; }

void JsonWriter::key(std::string_view name) {
  value(name);
  last_byte() = ':';
}

void JsonWriter::close(char bracket) {
  if (last_byte() != ',') buffer_.Put(',');
  last_byte() = bracket;
  buffer_.Put(',');
}

char& JsonWriter::last_byte() {
  buffer_.Pop(1);
  return *buffer_.PushUnsafe(1);
}

void JsonWriter::value(std::string_view text) {
  // Most text is a few plain bytes, so it is copied as it is checked.
  char* copy = put_quotes(text.size(), ',');
  bool needs_escape = false;
  for (const char c : text) needs_escape |= kNeedsEscape[static_cast<unsigned char>(*copy++ = c)];
  if (!needs_escape) return;
  buffer_.Pop(text.size() + 3);
  rapidjson::Writer(buffer_).String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  buffer_.Put(',');
}

void JsonWriter::value(Instant time) {
  if (std::exchange(last_time_, time) != time) last_time_letters_ = iso_8601_letters(time);
  put_quoted<sizeof last_time_letters_>(last_time_letters_.data(), ',');
}

void JsonWriter::value(std::span<const engine::Move> moves) {
  constexpr std::size_t kWidth = std::string_view(R"("e2d2",)").size();
  buffer_.Put('[');
  char* item = buffer_.Push(moves.size() * kWidth);
  for (const engine::Move move : moves) {
    std::memcpy(item, &kMoveHalves[0][static_cast<std::size_t>(move.from.index())], 4);
    std::memcpy(item + 3, &kMoveHalves[1][static_cast<std::size_t>(move.to.index())], 4);
    item += kWidth;
  }
  close(']');
}

}  // namespace hnefatafl::events
