#include "events/formats/json_writer.h"

#include <cstring>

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
  if (needs_escape != 0) {
    writer_.String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return;
  }
  std::string& output = next_value();
  output += '"';
  output += text;
  output += '"';
}

void JsonWriter::value(std::span<const engine::Move> moves) {
  if (moves.empty()) return value(RawJson{"[]"});
  constexpr std::size_t kWidth = std::string_view(R"("e2d2",)").size();
  std::string& output = next_value();
  const std::size_t start = output.size() + 1;
  output.resize(start + moves.size() * kWidth, '[');
  char* item = output.data() + start;
  for (const engine::Move move : moves) {
    std::memcpy(item, &kMoveHalves[0][static_cast<std::size_t>(move.from.index())], 4);
    std::memcpy(item + 3, &kMoveHalves[1][static_cast<std::size_t>(move.to.index())], 4);
    item += kWidth;
  }
  output.back() = ']';
}

}  // namespace hnefatafl::events
