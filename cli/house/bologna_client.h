#pragma once

#include <string>

#include "cli/house/house_engine.h"

namespace hnefatafl::cli {

/// A Bologna bot's three arguments, with the defaults that such bots have.
struct BolognaSeat {
  engine::Side side = engine::Side::defenders;
  std::chrono::seconds time{60};
  std::string address = "localhost";
};

/// Plays one game on a Bologna referee, and prints its own moves and the result. `limits` can only shorten a search.
void play_on_referee(const BolognaSeat& seat, engine::GoLimits limits, HouseEngine& house);

}  // namespace hnefatafl::cli
