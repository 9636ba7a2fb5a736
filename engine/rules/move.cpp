#include "engine/rules/move.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/util/ascii.h"

namespace hnefatafl::engine {

std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2) return std::nullopt;
  const int file = to_lower(text[0]) - 'a';
  const int rank = text[1] - '1';
  if (file < 0 || file >= kBoardSize || rank < 0 || rank >= kBoardSize) return std::nullopt;
  return Square(file, rank);
}

std::optional<Move> parse_move(std::string_view text) {
  text = trim(text);
  if (text.size() < 4) return std::nullopt;
  const auto from = parse_square(text.substr(0, 2));
  const auto to = parse_square(text.substr(text.size() - 2));
  const auto between = trim(text.substr(2, text.size() - 4));
  if (!from || !to || !(between.empty() || between == "-")) return std::nullopt;
  return Move{*from, *to};
}

std::string names_of(std::span<const Move> moves) {
  std::string names;
  for (const Move move : moves) names.append(names.empty() ? "" : " ").append(move.name());
  return names;
}

std::vector<std::string> Captures::names(Move move) const {
  std::vector<std::string> victims;
  for (const Square victim : squares(move)) victims.push_back(victim.name());
  return victims;
}

std::string Captures::describe(Move move) const {
  return empty() ? "nothing" : fmt::format("{}", fmt::join(names(move), " and "));
}

bool Captures::add(Move move, Square victim) {
  const auto* const direction = std::ranges::find_if(
      kDirections, [&](Direction each) { return move.to.has_neighbour(each) && move.to.neighbour(each) == victim; });
  if (direction != kDirections.end()) add(*direction);
  return direction != kDirections.end();
}

}  // namespace hnefatafl::engine
