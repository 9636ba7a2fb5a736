#pragma once

#include <cstdint>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// Counts the move sequences of exactly `depth` plies. A finished game has no moves.
std::uint64_t perft(const Position& position, int depth, int threads = 1);

}  // namespace hnefatafl::engine
