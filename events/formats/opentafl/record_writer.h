#pragma once

#include <cstddef>
#include <string>

#include "events/accounts/accounts.h"
#include "events/projections/history.h"

namespace hnefatafl::events {

/// A sentence on why no record can hold the game, if so.
std::optional<std::string> why_no_opentafl_record(const Game& game);

/// The game's first `plies` moves as an OpenTafl record, without a newline at the end. Requires that it can have one.
std::string opentafl_record(const History& history, const Accounts& accounts, std::size_t plies);

}  // namespace hnefatafl::events
