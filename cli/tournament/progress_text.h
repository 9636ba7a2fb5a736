// What a run of a tournament says on standard error.

#pragma once

#include <chrono>
#include <string>

#include "actors/runner/assignment.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::cli {

std::string intro_line(const events::Tournament& tournament, const std::vector<actors::Contender>& contenders,
                       bool is_resumed);

/// The speed is that of this run, which began after `played_before` games.
std::string progress_line(const events::Tournament& tournament, const events::Accounts& accounts,
                          std::uint32_t played_before, std::chrono::duration<double> elapsed);

}  // namespace hnefatafl::cli
