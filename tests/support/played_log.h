#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "events/log/log.h"

namespace hnefatafl::test {

/// The moves of the whole games in tests/vectors/.
std::vector<std::vector<std::string>> sample_games();

/// Fills an empty log with what a server would write for that many finished games among 1,000 players, 64 at a time.
/// They are the sample games in turn, each resigned if it reaches `most_plies`. Gives the number of plies.
std::size_t play_games(events::Log& log, std::size_t games, std::size_t most_plies = ~std::size_t{0});

}  // namespace hnefatafl::test
