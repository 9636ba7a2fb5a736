#pragma once

#include <string>
#include <vector>

#include "events/event.h"

namespace hnefatafl::cli {

/// The board as lines of text, with the move that led to it and that move's captures marked.
std::vector<std::string> draw_board(const engine::Position& position, const events::MovePlayed* last, bool in_colour);

}  // namespace hnefatafl::cli
