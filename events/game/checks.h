#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const GameStarted& started);
void check_structure(const LogState& before, const MovePlayed& played);
void check_structure(const LogState& before, const MoveNoted& noted);
void check_structure(const LogState& before, const GameEnded& ended);
void check_structure(const LogState& before, const MoveRefused& refused);
void check_structure(const LogState& before, const GameInterrupted& interrupted);
void check_structure(const LogState& before, const EngineFailed& failed);

void check_rules(const AuditState& before, const GameStarted& started);
void check_rules(const AuditState& before, const MovePlayed& played);
void check_rules(const AuditState& before, const GameEnded& ended);
void check_rules(const AuditState& before, const MoveRefused& refused);
void check_rules(const AuditState& before, const EngineFailed& failed);

}  // namespace hnefatafl::events
