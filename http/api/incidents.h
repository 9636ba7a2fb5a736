#pragma once

// What the operator is told about players.

#include "events/accounts/accounts.h"
#include "events/projections/turns.h"

namespace hnefatafl::http {

/// Reports a loss on time or a withdrawal. The turns are those before the event.
void report_incident(const events::Event& event, const events::Accounts& accounts, const events::Turns& turns);

}  // namespace hnefatafl::http
