#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/bitboard.h"

namespace hnefatafl::engine {

struct Move {
  Square from;
  Square to;

  /// The name, without building a string.
  constexpr std::array<char, 4> letters() const {
    return {from.file_letter(), from.rank_digit(), to.file_letter(), to.rank_digit()};
  }

  std::string name() const { return {letters().data(), letters().size()}; }
  bool operator==(const Move&) const = default;
};

/// Reads `e2`, in either case.
std::optional<Square> parse_square(std::string_view text);

/// Reads `e2d2`, in either case, with an optional dash or spaces between the squares.
std::optional<Move> parse_move(std::string_view text);

/// Such as "e2d2 e3a3".
std::string names_of(std::span<const Move> moves);

/// The pieces that a move takes, as directions from the square where it lands.
struct Captures {
  std::uint8_t directions = 0;

  constexpr bool empty() const { return directions == 0; }
  constexpr bool contains(Direction direction) const { return (directions & bit(direction)) != 0; }
  constexpr void add(Direction direction) { directions |= bit(direction); }

  constexpr Bitboard squares(Move move) const {
    Bitboard victims;
    for (const Direction direction : kDirections) {
      if (contains(direction)) victims |= Bitboard(move.to.neighbour(direction));
    }
    return victims;
  }

  /// The squares of the pieces taken, such as "f3".
  std::vector<std::string> names(Move move) const;

  /// Such as "f3 and h3", or "nothing".
  std::string describe(Move move) const;

  /// Adds the piece on `victim`. False if that square is not next to where the move lands.
  bool add(Move move, Square victim);

  bool operator==(const Captures&) const = default;

 private:
  static constexpr std::uint8_t bit(Direction direction) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(direction));
  }
};

}  // namespace hnefatafl::engine
