#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/search.h"

namespace hnefatafl::engine {

/// A position and its training target for the side to move: from -1 for a loss to 1 for a win.
struct Sample {
  Position position;
  float result = 0;
};

struct SelfPlayGame {
  std::vector<Sample> samples;
  Status status = Status::active;
};

/// Self-play: one game from a random opening, with some random moves on the way. The seed settles all of it.
SelfPlayGame practise(Variant variant, const Network& network, std::uint64_t nodes_per_move, std::uint64_t seed);

}  // namespace hnefatafl::engine
