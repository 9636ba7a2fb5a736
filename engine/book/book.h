#pragma once

#include <vector>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// The positions of engine/book/openings.txt, from which either side can win.
const std::vector<Position>& built_in_book();

}  // namespace hnefatafl::engine
