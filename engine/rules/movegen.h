#pragma once

#include <array>
#include <cstddef>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// For each square and direction, the squares from there to the edge.
inline constexpr auto kRays = [] {
  std::array<std::array<Bitboard, kDirections.size()>, kSquareCount> rays{};
  for (std::size_t from = 0; from < rays.size(); ++from) {
    for (const Direction direction : kDirections) {
      for (Square at(static_cast<int>(from)); at.has_neighbour(direction);) {
        at = at.neighbour(direction);
        rays[from][static_cast<std::size_t>(direction)] |= Bitboard(at);
      }
    }
  }
  return rays;
}();

/// Where the piece on `from` can go.
constexpr Bitboard destinations(const Position& position, Square from) {
  const Bitboard stops = position.king.contains(from) ? position.occupied() : position.occupied() | kRestricted;
  const auto& [west, south, north, east] = kRays[static_cast<std::size_t>(from.index())];
  return west.above_last(stops) | south.above_last(stops) | north.below_first(stops) | east.below_first(stops);
}

/// Whether the side to move can move at all. A piece that can slide can also take one step.
constexpr bool can_move(const Position& position) {
  const Bitboard own = position.pieces[position.side_to_move];
  const Bitboard steps = (own.neighbours() - kRestricted) | (own & position.king).neighbours();
  return !(steps - position.occupied()).empty();
}

/// The moves of one position, held without allocation.
class MoveList {
 public:
  static constexpr std::size_t kCapacity = std::size_t{kMostSoldiers.attackers} * 2 * (kBoardSize - 1);

  constexpr void push_back(Move move) { moves_[size_++] = move; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Move operator[](std::size_t index) const { return moves_[index]; }
  constexpr Move* begin() { return moves_.data(); }
  constexpr Move* end() { return moves_.data() + size_; }
  constexpr const Move* begin() const { return moves_.data(); }
  constexpr const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kCapacity> moves_;
  std::size_t size_ = 0;
};

/// Every slide of the side to move, whether or not the game is over.
constexpr MoveList generate_moves(const Position& position) {
  MoveList moves;
  for (const Square from : position.pieces[position.side_to_move]) {
    for (const Square to : destinations(position, from)) moves.push_back({from, to});
  }
  return moves;
}

}  // namespace hnefatafl::engine
