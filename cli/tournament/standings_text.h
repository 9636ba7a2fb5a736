// A tournament for people and for spreadsheets.

#pragma once

#include <chrono>
#include <string>

#include "engine/search/go_limits.h"
#include "events/accounts/accounts.h"
#include "events/tournament/standings.h"

namespace hnefatafl::cli {

std::string intro_line(const events::Tournament& tournament, const engine::GoLimits& limits, bool is_resumed);

/// The speed is that of this run, which began after `played_before` games.
std::string progress_line(const events::Standings& standings, std::uint32_t played_before,
                          std::chrono::duration<double> elapsed);

// These end with a newline.
std::string standings_text(const events::Standings& standings, const events::Accounts& accounts);
std::string standings_csv(const events::Standings& standings, const events::Accounts& accounts);

}  // namespace hnefatafl::cli
