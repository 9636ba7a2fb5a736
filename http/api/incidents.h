#pragma once

// What the operator is told about players.

#include <string>

#include "events/accounts/accounts.h"
#include "events/projections/turns.h"

namespace hnefatafl::http {

/// Such as `"Ragnar" (player 6)`.
std::string name_in_log(const events::Accounts& accounts, events::PlayerId player);

/// Reports a loss on time or a withdrawal. The turns are those before the event.
void report_incident(const events::Event& event, const events::Accounts& accounts, const events::Turns& turns);

}  // namespace hnefatafl::http
