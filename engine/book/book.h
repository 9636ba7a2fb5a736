#pragma once

#include <vector>

#include "engine/rules/position.h"
#include "engine/util/rng.h"

namespace hnefatafl::engine {

/// The opening book: the positions in engine/book/openings/, from which either side can win.
const std::vector<Position>& built_in_book(Variant variant = kDefaultVariant);

/// Plays that many random moves, none of which ends the game. It stops early if every move would.
Position after_random_plies(Position position, std::size_t plies, Rng rng);

}  // namespace hnefatafl::engine
