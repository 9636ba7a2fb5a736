#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const PlayerRegistered& registered);

void check_rules(const AuditState& before, const PlayerRegistered& registered);

}  // namespace hnefatafl::events
