#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const PlayerRegistered& registered);

void check_structure(const LogState& before, const KeyIssued& issued);
void check_structure(const LogState& before, const PlayerRenamed& renamed);
void check_structure(const LogState& before, const PlayerBanned& ban);
void check_structure(const LogState& before, const SettingsChanged& changed);

void check_rules(const AuditState& before, const PlayerRegistered& registered);
void check_rules(const AuditState& before, const PlayerRenamed& renamed);
void check_rules(const AuditState& before, const PlayerBanned& ban);

}  // namespace hnefatafl::events
