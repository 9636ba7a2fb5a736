#include "engine/rules/legality.h"

#include <fmt/core.h>

#include "engine/rules/movegen.h"
#include "engine/util/ascii.h"

namespace hnefatafl::engine {
namespace {

using Cause = IllegalMove::Cause;

std::optional<Direction> direction_of(Move move) {
  if (move.from.rank() == move.to.rank()) return move.to.file() < move.from.file() ? Direction::west : Direction::east;
  if (move.from.file() != move.to.file()) return std::nullopt;
  return move.to.rank() < move.from.rank() ? Direction::south : Direction::north;
}

}  // namespace

std::string IllegalMove::describe() const {
  const std::string at = culprit.name();
  const std::string from = move.from.name();
  const std::string to = move.to.name();
  const std::string_view verb = culprit == move.to ? "stop on" : "cross";
  const std::string_view kings_square = culprit == kThrone ? "throne" : "corner";
  switch (cause) {
    case Cause::no_piece: return fmt::format("There is no piece on {}.", at);
    case Cause::opponents_piece: return fmt::format("The piece on {} is your opponent's.", at);
    case Cause::no_distance: return fmt::format("The piece on {} has to leave its square.", at);
    case Cause::not_straight: return fmt::format("{} and {} share no rank or file.", from, to);
    case Cause::blocked: return fmt::format("{} blocks the way from {} to {}.", at, from, to);
    case Cause::occupied: return fmt::format("{} is occupied.", at);
    case Cause::closed: return fmt::format("No piece may {} the {} {}, not even the king.", verb, kings_square, at);
    case Cause::camp: return fmt::format("Only a piece that starts in that camp may {} the camp square {}.", verb, at);
    case Cause::restricted: break;
  }
  return fmt::format("Only the king may {} the {} {}.", verb, kings_square, at);
}

std::optional<IllegalMove> check_move(const Position& position, Move move) {
  const Bitboard occupied = position.occupied();
  if (!occupied.contains(move.from)) return IllegalMove{Cause::no_piece, move, move.from};
  if (!position.pieces[position.side_to_move].contains(move.from)) {
    return IllegalMove{Cause::opponents_piece, move, move.from};
  }
  if (move.from == move.to) return IllegalMove{Cause::no_distance, move, move.from};
  const auto direction = direction_of(move);
  if (!direction) return IllegalMove{Cause::not_straight, move, move.to};

  const Bitboard stops = stops_for(position, move.from);
  for (Square at = move.from; at != move.to;) {
    at = at.neighbour(*direction);
    if (occupied.contains(at)) return IllegalMove{at == move.to ? Cause::occupied : Cause::blocked, move, at};
    if (!stops.contains(at)) continue;
    if (position.rules().camps.contains(at)) return IllegalMove{Cause::camp, move, at};
    return IllegalMove{position.rules().king_may_return ? Cause::restricted : Cause::closed, move, at};
  }
  return std::nullopt;
}

std::optional<std::string> fault_in_move(const Position& position, std::string_view text) {
  const auto move = parse_move(text);
  if (!move) return fmt::format("{} is not a move. Give two squares from a1 to i9, such as e2d2.", quote(text));
  if (const auto illegal = check_move(position, *move)) return illegal->describe();
  return std::nullopt;
}

}  // namespace hnefatafl::engine
