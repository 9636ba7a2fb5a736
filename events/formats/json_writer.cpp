#include "events/formats/json_writer.h"

#include <rapidjson/writer.h>

#include <array>
#include <cstring>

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

}  // namespace

void JsonWriter::value(std::string_view text) {
  // No early exit, so that the compiler can vectorise the loop.
  unsigned char needs_escape = 0;
  for (const char c : text)
    needs_escape |= static_cast<unsigned char>(static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\');
  if (needs_escape == 0) return put_quoted(text, ',');
  rapidjson::Writer(buffer_).String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
  buffer_.Put(',');
}

void JsonWriter::value(Instant time) {
  const auto letters = iso_8601_letters(time);
  put_quoted({letters.data(), letters.size()}, ',');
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
