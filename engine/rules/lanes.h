#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/rules/terrain.h"

namespace hnefatafl::engine {

/// A set of squares, laid out so that one subtraction slides every piece in every direction.
///
/// The board is held four times, each turned so that one direction runs towards the higher bits. A line has ten bits,
/// the last a wall, and lies within one 64-bit word. The eight words fill one 512-bit register.
struct alignas(64) Lanes {
  static constexpr std::size_t kWords = 8;
  static constexpr int kLineBits = kBoardSize + 1;
  static constexpr int kLinesInWord = 6;

  std::array<std::uint64_t, kWords> words{};

  constexpr void add(Direction direction, int line, int place) {
    words.at(static_cast<std::size_t>(direction) * 2 + static_cast<std::size_t>(line / kLinesInWord)) |=
        std::uint64_t{1} << (line % kLinesInWord * kLineBits + place);
  }

  constexpr void add(Direction direction, Square square) {
    const bool is_along_rank = direction == Direction::east || direction == Direction::west;
    const int place = is_along_rank ? square.file() : square.rank();
    const bool is_rising = direction == Direction::east || direction == Direction::north;
    add(direction, is_along_rank ? square.rank() : square.file(), is_rising ? place : kBoardSize - 1 - place);
  }

  friend constexpr Lanes operator^(const Lanes& a, const Lanes& b) {
    Lanes either;
    for (std::size_t i = 0; i < kWords; ++i) either.words[i] = a.words[i] ^ b.words[i];
    return either;
  }
};

inline constexpr BySquare<Lanes> kLanesOfSquare = [] {
  BySquare<Lanes> lanes;
  for (const Square square : ~Bitboard()) {
    for (const Direction direction : kDirections) lanes[square].add(direction, square);
  }
  return lanes;
}();

constexpr Lanes lanes_of(Bitboard squares) {
  Lanes lanes;
  for (const Square square : squares) lanes = lanes ^ kLanesOfSquare[square];
  return lanes;
}

/// What stops a piece besides other pieces: the end of each line, and the squares that it may not enter going that way.
struct Walls {
  Lanes king;
  Lanes soldiers;
};

inline constexpr auto kWalls = for_each_variant([](Variant variant) {
  Lanes ends;
  Lanes closed;
  for (const Direction direction : kDirections) {
    for (int line = 0; line < kBoardSize; ++line) ends.add(direction, line, kBoardSize);
    for (const Square square : ~kTerrains[variant].soldier_entries[direction]) closed.add(direction, square);
  }
  return Walls{ends ^ lanes_of(kTerrains[variant].king_walls), ends ^ closed};
});

/// Adds up moves in a counter for each word, since adding across a register is slow.
class MoveCounter {
 public:
  /// The subtraction trick (o - 2r): a borrow that starts next to a piece sets each empty square up to the first stop.
  constexpr void add_slides(const Lanes& pieces, const Lanes& occupied, const Lanes& walls) {
#pragma GCC unroll 1  // Unrolled first, it is not made a vector loop.
    for (std::size_t i = 0; i < Lanes::kWords; ++i) {
      const std::uint64_t stops = occupied.words[i] | walls.words[i];
      counts_.words[i] += static_cast<std::uint64_t>(std::popcount((stops - 2 * pieces.words[i]) & ~stops));
    }
  }

  constexpr std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const std::uint64_t count : counts_.words) sum += count;
    return sum;
  }

 private:
  Lanes counts_;
};

}  // namespace hnefatafl::engine
