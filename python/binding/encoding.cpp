#include "python/binding/encoding.h"

#include <algorithm>
#include <cstring>

namespace hnefatafl::python {
namespace {

using namespace engine;

/// Each set of eight bits, as eight bytes.
constexpr auto kSpreadBits = [] {
  std::array<std::array<std::uint8_t, MoveList::kLongestRun>, 256> spread{};
  for (std::size_t bits = 0; bits < spread.size(); ++bits) {
    for (std::size_t bit = 0; bit < MoveList::kLongestRun; ++bit) spread[bits][bit] = bits >> bit & 1;
  }
  return spread;
}();

/// The eight actions of a piece along one line.
void write_line(int place, unsigned stops, std::uint8_t* actions) {
  const unsigned reach = kLineReach[static_cast<std::size_t>(place)][stops];
  const unsigned below = (1U << place) - 1;
  std::memcpy(actions, kSpreadBits[(reach & below) | (reach >> 1 & ~below)].data(), MoveList::kLongestRun);
}

}  // namespace

void write_observation(const Position& position, std::span<std::uint8_t, kObservationSize> planes) {
  const auto plane = [planes](std::size_t number) { return planes.subspan(number * kSquareCount, kSquareCount); };
  const auto draw = [](std::span<std::uint8_t> squares, Bitboard pieces) {
  // A rank at a time, so that no branch depends on the board.
#pragma GCC unroll 9
    for (int rank = 0; rank < kBoardSize; ++rank) {
      const unsigned bits = pieces.on_rank(rank);
      std::uint8_t* row = &squares[static_cast<std::size_t>(rank) * kBoardSize];
      std::memcpy(row, kSpreadBits[bits & 0xFF].data(), kSpreadBits[0].size());
      row[kBoardSize - 1] = static_cast<std::uint8_t>(bits >> 8);
    }
  };
  draw(plane(0), position.pieces.attackers);
  draw(plane(1), position.pieces.defenders - position.king);
  draw(plane(2), position.king);
  std::ranges::fill(plane(3), static_cast<std::uint8_t>(position.side_to_move));
  std::ranges::fill(plane(4), static_cast<std::uint8_t>(std::min<int>(position.quiet_plies, UINT8_MAX)));
}

void write_mask(const Position& position, std::span<std::uint8_t, kActions> mask) {
  std::memset(mask.data(), 0, mask.size());
  position.pieces[position.side_to_move].for_each([&](Square from) {
    const Bitboard stops = stops_for(position, from);
    std::uint8_t* actions = &mask[static_cast<std::size_t>(from.index()) * kActionsOfSquare];
    write_line(from.file(), stops.on_rank(from.rank()), actions);
    write_line(from.rank(), stops.on_file(from.file()), actions + MoveList::kLongestRun);
  });
}

}  // namespace hnefatafl::python
