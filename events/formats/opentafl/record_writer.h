#pragma once

#include <cstddef>
#include <string>

#include "events/accounts/accounts.h"
#include "events/projections/history.h"

namespace hnefatafl::events {

/// The game's first `plies` moves as an OpenTafl record, without a newline at the end.
std::string opentafl_record(const History& history, const Accounts& accounts, std::size_t plies);

}  // namespace hnefatafl::events
