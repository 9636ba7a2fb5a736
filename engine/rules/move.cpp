#include "engine/rules/move.h"

#include "engine/ascii.h"

namespace hnefatafl::engine {
namespace {

std::optional<Square> parse_square(std::string_view two_characters) {
  const int file = to_lower(two_characters[0]) - 'a';
  const int rank = two_characters[1] - '1';
  if (file < 0 || file >= kBoardSize || rank < 0 || rank >= kBoardSize) return std::nullopt;
  return Square(file, rank);
}

}  // namespace

std::optional<Move> parse_move(std::string_view text) {
  text = trim(text);
  if (text.size() < 4) return std::nullopt;
  const auto from = parse_square(text.substr(0, 2));
  const auto to = parse_square(text.substr(text.size() - 2));
  const auto between = trim(text.substr(2, text.size() - 4));
  if (!from || !to || !(between.empty() || between == "-")) return std::nullopt;
  return Move{*from, *to};
}

}  // namespace hnefatafl::engine
