#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const QueueJoined& joined);
void check_structure(const LogState& before, const QueueLeft& left);

void check_rules(const AuditState& before, const QueueJoined& joined);
void check_rules(const AuditState& before, const QueueLeft& left);

/// That the queue could have made this match.
void check_origin(const AuditState& before, const GameStarted& started, const QueueOrigin& origin);

}  // namespace hnefatafl::events
