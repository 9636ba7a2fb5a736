#pragma once

#include <array>
#include <cstddef>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// For each place on a line and each set of stops on it, the places that a slide reaches.
inline constexpr auto kLineReach = [] {
  std::array<std::array<std::uint16_t, 1 << kBoardSize>, kBoardSize> reach{};
  for (std::size_t place = 0; place < reach.size(); ++place) {
    for (unsigned stops = 0; stops < 1 << kBoardSize; ++stops) {
      const unsigned here = 1U << place;
      const unsigned above = (stops | 1 << kBoardSize) & -(2 * here);
      const unsigned below = stops & (here - 1);
      reach[place][stops] = static_cast<std::uint16_t>((above & -above) - (1U << std::bit_width(below)) - here);
    }
  }
  return reach;
}();

/// The squares in line with `from`, up to but without the first of `stops` each way.
constexpr Bitboard lines_from(Square from, Bitboard stops) {
  const auto reach = [](int place, unsigned line) { return kLineReach[static_cast<std::size_t>(place)][line]; };
  return Bitboard::from_rank(from.rank(), reach(from.file(), stops.on_rank(from.rank()))) |
         Bitboard::from_file(from.file(), reach(from.rank(), stops.on_file(from.file())));
}

/// Where the piece on `from` can go.
constexpr Bitboard destinations(const Position& position, Square from) {
  return lines_from(from, position.king.contains(from) ? position.occupied() : position.occupied() | kRestricted);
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
    destinations(position, from).for_each([&](Square to) { moves.push_back({from, to}); });
  }
  return moves;
}

}  // namespace hnefatafl::engine
