// The engines that need no process.

#pragma once

#include <optional>
#include <string_view>

#include "actors/runner/latch.h"
#include "actors/runner/stopwatch.h"
#include "engine/rules/game_so_far.h"
#include "engine/uci/answer.h"
#include "engine/util/rng.h"

namespace hnefatafl::actors {

/// The house level that `house:N` names, or 0 for `random`. Any other command is for the shell.
std::optional<int> built_in_level(std::string_view command);

/// Requires a level from `built_in_level` and a game that is not over. The go limits can only shorten the level's own
/// search.
engine::uci::Answer built_in_answer(int level, const engine::GameSoFar& game, const engine::GoLimits& go_limits,
                                    engine::Rng& rng, const Latch& interrupt, Stopwatch& stopwatch);

}  // namespace hnefatafl::actors
