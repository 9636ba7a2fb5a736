#pragma once

#include <cstdint>
#include <vector>

#include "engine/rules/position.h"
#include "engine/util/cpu.h"

namespace hnefatafl::engine {

/// Counts the move sequences of exactly `depth` plies. A finished game has no moves.
std::uint64_t perft(const Position& position, int depth, int threads = 1, InstructionSet set = best_instruction_set());

struct Branch {
  Move move;
  std::uint64_t leaves = 0;
};

/// Perft divide: the same count for each first move. Requires a depth of 1 or more.
std::vector<Branch> perft_divided(const Position& position, int depth, int threads = 1,
                                  InstructionSet set = best_instruction_set());

}  // namespace hnefatafl::engine
