#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <string>

namespace hnefatafl::engine {

inline constexpr int kBoardSize = 9;
inline constexpr int kSquareCount = kBoardSize * kBoardSize;

/// The order is fixed: it gives the bits of `Captures`, which the log stores.
enum class Direction : std::uint8_t { west, south, north, east };

inline constexpr std::array kDirections{Direction::west, Direction::south, Direction::north, Direction::east};

/// One value for each direction.
template <class T>
struct ByDirection {
  std::array<T, kDirections.size()> values{};

  constexpr T& operator[](Direction direction) { return values[static_cast<std::size_t>(direction)]; }
  constexpr const T& operator[](Direction direction) const { return values[static_cast<std::size_t>(direction)]; }
};

/// a1 is 0, b1 is 1 and i9 is 80. Files and ranks count from 0.
class Square {
 public:
  constexpr Square() = default;
  constexpr explicit Square(int index) : index_(static_cast<std::uint8_t>(index)) {}
  constexpr Square(int file, int rank) : Square(rank * kBoardSize + file) {}

  constexpr int index() const { return index_; }
  constexpr int file() const { return index_ % kBoardSize; }
  constexpr int rank() const { return index_ / kBoardSize; }

  constexpr bool has_neighbour(Direction direction) const {
    switch (direction) {
      case Direction::west: return file() > 0;
      case Direction::south: return rank() > 0;
      case Direction::north: return rank() < kBoardSize - 1;
      case Direction::east: return file() < kBoardSize - 1;
    }
    return false;
  }

  /// Requires `has_neighbour(direction)`.
  constexpr Square neighbour(Direction direction) const {
    assert(has_neighbour(direction));
    constexpr std::array kSteps{-1, -kBoardSize, kBoardSize, 1};
    return Square(index_ + kSteps[static_cast<std::size_t>(direction)]);
  }

  constexpr char file_letter() const { return static_cast<char>('a' + file()); }
  constexpr char rank_digit() const { return static_cast<char>('1' + rank()); }
  std::string name() const { return {file_letter(), rank_digit()}; }

  bool operator==(const Square&) const = default;

 private:
  std::uint8_t index_ = 0;
};

inline constexpr Square kThrone{4, 4};

/// One value for each square.
template <class T>
struct BySquare {
  std::array<T, kSquareCount> values{};

  constexpr T& operator[](Square square) { return values[static_cast<std::size_t>(square.index())]; }
  constexpr const T& operator[](Square square) const { return values[static_cast<std::size_t>(square.index())]; }
};

inline constexpr int kSymmetries = 8;

/// Where one of the board's rotations and reflections takes a square. Symmetry 0 leaves it.
constexpr Square reflect(Square square, int symmetry) {
  const int file = (symmetry & 1) != 0 ? kBoardSize - 1 - square.file() : square.file();
  const int rank = (symmetry & 2) != 0 ? kBoardSize - 1 - square.rank() : square.rank();
  return (symmetry & 4) != 0 ? Square(file * kBoardSize + rank) : Square(file, rank);
}

}  // namespace hnefatafl::engine
