#pragma once

#include <string>

#include "engine/search/go_limits.h"
#include "events/game/time_control.h"

namespace hnefatafl::actors {

/// All that a game runner needs to play one game.
struct Assignment {
  events::GameId game{};
  engine::BySide<std::string> engines{};  ///< By name.
  engine::Position start{};
  events::TimeControl clock{};
  engine::GoLimits limits{};  ///< Those besides the clock.
  std::uint64_t seed = 0;
  bool keeps_notes = false;
};

}  // namespace hnefatafl::actors
