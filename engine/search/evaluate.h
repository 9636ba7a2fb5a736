#pragma once

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// A guess at how well the side to move stands in a game that is not over. An attacker is worth 100.
int evaluate(const Position& position);

}  // namespace hnefatafl::engine
