#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// Sliding attacks by occupancy lookup: for each place on a line and each set of blockers, the places reached.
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

/// The squares that the piece on `from` can neither stop on nor cross.
constexpr Bitboard stops_for(const Position& position, Square from) {
  const Terrain& terrain = position.terrain();
  return position.occupied() | (position.king.contains(from) ? terrain.king_walls : terrain.soldier_walls[from]);
}

/// Where the piece on `from` can go.
constexpr Bitboard destinations(const Position& position, Square from) {
  return lines_from(from, stops_for(position, from));
}

/// Whether the side to move can move at all. A piece that can slide can also take one step.
constexpr bool can_move(const Position& position) {
  const Bitboard own = position.pieces[position.side_to_move];
  const Terrain& terrain = position.terrain();
  const auto is_free = [&](Bitboard steps) { return !(steps - position.occupied()).empty(); };
  const auto can_go = [&](Direction way) { return is_free(own.step(way) & terrain.soldier_entries[way]); };
  return can_go(Direction::west) || can_go(Direction::east) || can_go(Direction::south) || can_go(Direction::north) ||
         is_free((own & position.king).neighbours() - terrain.king_walls);
}

/// The moves of one position, held without allocation.
class MoveList {
 public:
  static constexpr std::size_t kLongestRun = kBoardSize - 1;
  static constexpr std::size_t kCapacity = std::size_t{kMostSoldiers.attackers} * 2 * kLongestRun;

  constexpr void push_back(Move move) { moves_[size_++] = move; }

  /// Adds `count` moves. It copies a whole line's worth whatever the count, which avoids an unpredictable branch.
  constexpr void append(const Move* first, int count) {
    std::copy_n(first, kLongestRun, end());
    size_ += static_cast<std::size_t>(count);
  }

  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Move operator[](std::size_t index) const { return moves_[index]; }
  constexpr Move* begin() { return moves_.data(); }
  constexpr Move* end() { return moves_.data() + size_; }
  constexpr const Move* begin() const { return moves_.data(); }
  constexpr const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kCapacity + kLongestRun> moves_;
  std::size_t size_ = 0;
};

/// From each square, the moves along its rank and then those along its file, on an empty board. Blanks follow.
inline constexpr auto kSlides = [] {
  std::array<std::array<Move, 3 * MoveList::kLongestRun>, kSquareCount> slides{};
  for (int index = 0; index < kSquareCount; ++index) {
    const Square from(index);
    Move* next = slides[static_cast<std::size_t>(index)].data();
    for (int place = 0; place < 2 * kBoardSize; ++place) {
      const Square to = place < kBoardSize ? Square(place, from.rank()) : Square(from.file(), place - kBoardSize);
      if (to != from) *next++ = {from, to};
    }
  }
  return slides;
}();

/// Every slide of the side to move, whether or not the game is over, in the order of their squares.
constexpr MoveList generate_moves(const Position& position) {
  MoveList moves;
  for (const Square from : position.pieces[position.side_to_move]) {
    // The lowest and the highest place that the piece can be on.
    const auto span_of = [](int place, unsigned stops) {
      const unsigned places = kLineReach[static_cast<std::size_t>(place)][stops] | 1U << place;
      return std::pair<int, int>(std::countr_zero(places), std::bit_width(places >> 1));
    };
    const Bitboard stops = stops_for(position, from);
    const auto [west, east] = span_of(from.file(), stops.on_rank(from.rank()));
    const auto [south, north] = span_of(from.rank(), stops.on_file(from.file()));
    const Move* along_rank = kSlides[static_cast<std::size_t>(from.index())].data();
    const Move* along_file = along_rank + MoveList::kLongestRun;
    moves.append(along_file + south, from.rank() - south);
    moves.append(along_rank + west, east - west);
    moves.append(along_file + from.rank(), north - from.rank());
  }
  return moves;
}

}  // namespace hnefatafl::engine
