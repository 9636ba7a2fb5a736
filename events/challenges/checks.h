#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const ChallengeIssued& offer);
void check_structure(const LogState& before, const ChallengeClosed& closed);

void check_rules(const AuditState& before, const ChallengeIssued& offer);
void check_rules(const AuditState& before, const ChallengeClosed& closed);

/// That the game is the one that an open challenge offers.
void check_origin(const AuditState& before, const GameStarted& started, const ChallengeOrigin& origin);

}  // namespace hnefatafl::events
