#pragma once

#include <bit>
#include <cstdint>

#include "engine/rules/square.h"

namespace hnefatafl::engine {

/// A set of squares: bit N is `Square(N)`.
class Bitboard {
  __extension__ using Bits = unsigned __int128;

 public:
  class Iterator {
   public:
    constexpr explicit Iterator(Bits rest) : rest_(rest) {}
    constexpr Square operator*() const { return Bitboard(rest_).lowest(); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    bool operator==(const Iterator&) const = default;

   private:
    Bits rest_;
  };

  constexpr Bitboard() = default;
  constexpr explicit Bitboard(Square square) : bits_(Bits{1} << square.index()) {}

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(Square square) const { return ((bits_ >> square.index()) & 1) != 0; }
  constexpr int count() const { return std::popcount(low()) + std::popcount(high()); }

  /// Requires a square in the set.
  constexpr Square lowest() const {
    return Square(low() != 0 ? std::countr_zero(low()) : 64 + std::countr_zero(high()));
  }

  /// The squares of this set that come before the first of `stops` in it.
  constexpr Bitboard below_first(Bitboard stops) const {
    const Bits hits = bits_ & stops.bits_;
    return Bitboard(bits_ & (hits - 1) & ~hits);
  }

  /// The squares of this set that come after the last of `stops` in it.
  constexpr Bitboard above_last(Bitboard stops) const {
    const Bitboard hits = *this & stops;
    const int width = hits.high() != 0 ? 128 - std::countl_zero(hits.high()) : 64 - std::countl_zero(hits.low());
    return Bitboard(bits_ >> width << width);
  }

  /// Every square that is next to one in the set.
  constexpr Bitboard neighbours() const {
    constexpr Bits kBoard = (Bits{1} << kSquareCount) - 1;
    constexpr Bits kFileA = kBoard / ((1 << kBoardSize) - 1);
    constexpr Bits kFileI = kFileA << (kBoardSize - 1);
    const Bits across = (bits_ & ~kFileA) >> 1 | (bits_ & ~kFileI) << 1;
    return Bitboard((across | bits_ >> kBoardSize | bits_ << kBoardSize) & kBoard);
  }

  constexpr Iterator begin() const { return Iterator(bits_); }
  static constexpr Iterator end() { return Iterator(0); }

  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) { return Bitboard(a.bits_ | b.bits_); }
  friend constexpr Bitboard operator&(Bitboard a, Bitboard b) { return Bitboard(a.bits_ & b.bits_); }
  friend constexpr Bitboard operator-(Bitboard a, Bitboard b) { return Bitboard(a.bits_ & ~b.bits_); }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator-=(Bitboard other) { return *this = *this - other; }
  bool operator==(const Bitboard&) const = default;

 private:
  constexpr explicit Bitboard(Bits bits) : bits_(bits) {}
  constexpr std::uint64_t low() const { return static_cast<std::uint64_t>(bits_); }
  constexpr std::uint64_t high() const { return static_cast<std::uint64_t>(bits_ >> 64); }

  Bits bits_ = 0;
};

inline constexpr Bitboard kCorners =
    Bitboard(Square(0, 0)) | Bitboard(Square(8, 0)) | Bitboard(Square(0, 8)) | Bitboard(Square(8, 8));

/// The squares that only the king may enter.
inline constexpr Bitboard kRestricted = kCorners | Bitboard(kThrone);

}  // namespace hnefatafl::engine
