#pragma once

#include <cstddef>

#include "cli/display/game_text.h"
#include "events/support/descriptor.h"

namespace hnefatafl::cli {

/// Shows the game from `ply` on the whole screen, and steps through it until the user quits.
void step_through(const GameText& text, std::size_t ply, events::Descriptor keyboard);

}  // namespace hnefatafl::cli
