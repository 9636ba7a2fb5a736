#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const GameRated& rated);

void check_structure(const LogState& before, const RatingReturned& returned);

void check_rules(const AuditState& before, const GameRated& rated);
void check_rules(const AuditState& before, const RatingReturned& returned);

}  // namespace hnefatafl::events
