#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <string_view>

#include "engine/rules/square.h"
#include "engine/util/hash.h"

namespace hnefatafl::engine {

/// A set of squares. Ranks 1 to 7 are the low word and ranks 8 and 9 the high one, so that no rank is split.
class Bitboard {
 public:
  class Iterator;

  constexpr Bitboard() = default;
  constexpr explicit Bitboard(Square square);

  /// One rank or file as nine bits, and back.
  constexpr unsigned on_rank(int rank) const {
    const std::uint64_t squares =
        rank < kLowRanks ? low_ >> rank * kBoardSize : high_ >> (rank - kLowRanks) * kBoardSize;
    return static_cast<unsigned>(squares & kLine);
  }
  constexpr unsigned on_file(int file) const {
    const auto gather = [file](std::uint64_t word) { return (word >> file & kFileA) * kEveryEighth >> 48 & 0x7F; };
    return static_cast<unsigned>(gather(low_) | gather(high_) << kLowRanks);
  }
  static constexpr Bitboard from_rank(int rank, std::uint64_t bits) {
    const std::uint64_t word = bits << (rank < kLowRanks ? rank : rank - kLowRanks) * kBoardSize;
    const std::uint64_t low = rank < kLowRanks ? word : 0;
    return {low, word - low};
  }
  static constexpr Bitboard from_file(int file, std::uint64_t bits) {
    const auto spread = [file](std::uint64_t seven) { return (seven * kEveryEighth & kFileA) << file; };
    return {spread(bits & 0x7F), spread(bits >> kLowRanks)};
  }

  constexpr bool empty() const { return (low_ | high_) == 0; }
  constexpr bool contains(Square square) const { return !(*this & Bitboard(square)).empty(); }
  constexpr int count() const { return std::popcount(low_) + std::popcount(high_); }

  /// Requires a square in the set.
  constexpr Square lowest() const {
    assert(!empty());
    // The last square is a sentinel, which shows the compiler that the result is on the board.
    constexpr std::uint64_t kLastSquare = kHighBoard - kHighBoard / 2;
    return Square(low_ != 0 ? std::countr_zero(low_) : kLowSquares + std::countr_zero(high_ | kLastSquare));
  }

  /// The set moved by one square. What leaves the board is lost.
  constexpr Bitboard step(Direction direction) const { return shift(direction, 1) & entered_from(direction); }

  /// Every square that is next to one in the set.
  constexpr Bitboard neighbours() const {
    return step(Direction::west) | step(Direction::south) | step(Direction::north) | step(Direction::east);
  }

  /// Every square that a piece on one in the set could reach by sliding over `open` squares.
  constexpr Bitboard slides(Bitboard open) const {
    return slides(Direction::west, open) | slides(Direction::south, open) | slides(Direction::north, open) |
           slides(Direction::east, open);
  }

  /// The same in one direction. Kogge-Stone fill: one step, then up to one, two and four more, for all the pieces at
  /// once.
  constexpr Bitboard slides(Direction direction, Bitboard open) const {
    Bitboard passable = open & entered_from(direction);
    Bitboard reached = shift(direction, 1) & passable;
    for (const int squares : {1, 2, 4}) {
      reached |= reached.shift(direction, squares) & passable;
      passable = passable & passable.shift(direction, squares);
    }
    return reached;
  }

  /// Equal sets hash alike, on every machine.
  constexpr std::uint64_t hash(std::uint64_t seed) const { return mix(mix(low_ + seed) + high_); }

  /// Visits the squares in the order of the iterators, and faster, since it takes a word at a time.
  template <class Visit>
  constexpr void for_each(const Visit& visit) const {
    for (std::uint64_t rest = low_; rest != 0; rest &= rest - 1) visit(Square(std::countr_zero(rest)));
    for (std::uint64_t rest = high_; rest != 0; rest &= rest - 1) visit(Square(kLowSquares + std::countr_zero(rest)));
  }

  constexpr Iterator begin() const;
  static constexpr Iterator end();

  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) { return {a.low_ | b.low_, a.high_ | b.high_}; }
  friend constexpr Bitboard operator&(Bitboard a, Bitboard b) { return {a.low_ & b.low_, a.high_ & b.high_}; }
  friend constexpr Bitboard operator-(Bitboard a, Bitboard b) { return {a.low_ & ~b.low_, a.high_ & ~b.high_}; }
  friend constexpr bool operator==(Bitboard a, Bitboard b) { return ((a.low_ ^ b.low_) | (a.high_ ^ b.high_)) == 0; }
  constexpr Bitboard operator~() const { return Bitboard(kLowBoard, kHighBoard) - *this; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }

 private:
  static constexpr int kLowRanks = 7;
  static constexpr int kLowSquares = kLowRanks * kBoardSize;
  static constexpr std::uint64_t kLine = (1 << kBoardSize) - 1;
  static constexpr std::uint64_t kLowBoard = (std::uint64_t{1} << kLowSquares) - 1;
  static constexpr std::uint64_t kHighBoard = (std::uint64_t{1} << (kSquareCount - kLowSquares)) - 1;
  static constexpr std::uint64_t kFileA = kLowBoard / kLine;

  /// As in kindergarten bitboards, a product with this gathers a file's seven bits into a row, or spreads them back.
  static constexpr std::uint64_t kEveryEighth = 0x01'01'01'01'01'01'01;

  constexpr Bitboard(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

  /// Leaves stray bits, which `entered_from` clears.
  constexpr Bitboard shift(Direction direction, int squares) const {
    const int bits = squares * kBoardSize;
    switch (direction) {
      case Direction::west: return {low_ >> squares, high_ >> squares};
      case Direction::south: return {low_ >> bits | high_ << (kLowSquares - bits), high_ >> bits};
      case Direction::north: return {low_ << bits, high_ << bits | low_ >> (kLowSquares - bits)};
      case Direction::east: return {low_ << squares, high_ << squares};
    }
    return {};
  }

  /// The squares that a step can end on without wrapping round the board.
  static constexpr Bitboard entered_from(Direction direction) {
    if (direction == Direction::west) return ~from_file(kBoardSize - 1, kLine);
    return direction == Direction::east ? ~from_file(0, kLine) : ~Bitboard();
  }

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

class Bitboard::Iterator {
 public:
  constexpr explicit Iterator(Bitboard rest) : rest_(rest) {}
  constexpr Square operator*() const { return rest_.lowest(); }
  constexpr void operator++() {
    rest_.high_ &= rest_.high_ - static_cast<std::uint64_t>(rest_.low_ == 0);
    rest_.low_ &= rest_.low_ - 1;
  }
  bool operator==(const Iterator&) const = default;

 private:
  Bitboard rest_;
};

constexpr Bitboard::Iterator Bitboard::begin() const { return Iterator(*this); }
constexpr Bitboard::Iterator Bitboard::end() { return Iterator({}); }

inline constexpr BySquare<Bitboard> kSingleSquares = [] {
  BySquare<Bitboard> boards;
  for (const Square square : ~Bitboard()) boards[square] = Bitboard::from_rank(square.rank(), 1U << square.file());
  return boards;
}();

constexpr Bitboard::Bitboard(Square square) : Bitboard(kSingleSquares[square]) {}

inline constexpr BySquare<Bitboard> kNeighbours = [] {
  BySquare<Bitboard> boards;
  for (const Square square : ~Bitboard()) boards[square] = Bitboard(square).neighbours();
  return boards;
}();

/// For constants, such as "a1 i9".
consteval Bitboard squares_named(std::string_view names) {
  Bitboard squares;
  for (std::size_t i = 0; i < names.size(); i += 3) squares |= Bitboard(Square(names[i] - 'a', names[i + 1] - '1'));
  return squares;
}

inline constexpr Bitboard kCorners = squares_named("a1 i1 a9 i9");
inline constexpr Bitboard kEdges = kCorners.slides(~Bitboard());

}  // namespace hnefatafl::engine
