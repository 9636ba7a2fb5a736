// A position and its moves as the numbers that a network takes and gives.

#pragma once

#include <cstdint>
#include <span>

#include "engine/rules/game_so_far.h"

namespace hnefatafl::python {

/// An action is 16 times the square left, plus the place of the square reached among those in line with it: first the
/// other eight of its rank, then the other eight of its file.
inline constexpr std::size_t kActionsOfSquare = 2 * engine::MoveList::kLongestRun;
inline constexpr std::size_t kActions = engine::kSquareCount * kActionsOfSquare;

/// Attackers, defenders, the king, whether the defenders are to move, and the plies since a capture.
inline constexpr std::size_t kPlanes = 5;
inline constexpr std::size_t kObservationSize = kPlanes * engine::kSquareCount;

/// Requires an action below `kActions`.
constexpr engine::Move move_of(std::size_t action) {
  return engine::kSlides[action / kActionsOfSquare][action % kActionsOfSquare];
}

/// Requires a move along a rank or a file.
constexpr int action_of(engine::Move move) {
  const auto among_others = [](int place, int own) { return place > own ? place - 1 : place; };
  const int place = move.from.rank() == move.to.rank()
                        ? among_others(move.to.file(), move.from.file())
                        : engine::kBoardSize - 1 + among_others(move.to.rank(), move.from.rank());
  return move.from.index() * static_cast<int>(kActionsOfSquare) + place;
}

void write_observation(const engine::Position& position, std::span<std::uint8_t, kObservationSize> planes);

/// 1 for each slide of the side to move, whether or not the game is over, and 0 for every other action.
void write_mask(const engine::Position& position, std::span<std::uint8_t, kActions> mask);

}  // namespace hnefatafl::python
