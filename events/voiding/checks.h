#pragma once

#include "events/audit/log_state.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const GameVoided& voided);
void check_rules(const AuditState& before, const GameVoided& voided);

/// A hash of what a `GameVoided` must repeat of a game that is settled. It is never 0.
std::uint32_t digest_of(const Scoresheet& sheet, TournamentId tournament, Slot slot);

/// What the game's rating adds to that.
std::uint32_t with_rating(std::uint32_t digest, engine::BySide<int> elo_changes);

}  // namespace hnefatafl::events
