#pragma once

#include <algorithm>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// How a player has behaved while a game was under way, or summed over many.
struct Conduct {
  std::uint32_t moves = 0;
  std::uint32_t refused = 0;  ///< Only those that the game has kept.
  Millis thinking{};          ///< Over the moves that were played.

  void add_move(Millis elapsed) {
    ++moves;
    thinking = std::min(thinking + elapsed, kLongestSpan);
  }

  bool operator==(const Conduct&) const = default;
};

}  // namespace hnefatafl::events
