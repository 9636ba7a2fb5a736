// What a run of a tournament says on standard error.

#pragma once

#include <chrono>
#include <string>

#include "engine/search/go_limits.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::cli {

std::string intro_line(const events::Tournament& tournament, const engine::GoLimits& limits, bool is_resumed);

/// The speed is that of this run, which began after `played_before` games.
std::string progress_line(const events::Tournament& tournament, const events::Accounts& accounts,
                          std::uint32_t played_before, std::chrono::duration<double> elapsed);

}  // namespace hnefatafl::cli
