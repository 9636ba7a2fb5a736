#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

struct IllegalMove {
  enum class Cause {
    no_piece,
    opponents_piece,
    no_distance,
    not_straight,
    blocked,
    occupied,
    restricted,
    closed,
    camp
  };

  Cause cause;
  Move move;
  Square culprit;

  /// A sentence for the player, such as "e2 blocks the way from e1 to e3."
  std::string describe() const;
};

/// What is wrong with a move in a game that is not over, if anything.
std::optional<IllegalMove> check_move(const Position& position, Move move);

/// Why the text is not a legal move in a game that is not over, if so.
std::optional<std::string> fault_in_move(const Position& position, std::string_view text);

}  // namespace hnefatafl::engine
