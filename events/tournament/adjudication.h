// Which active games are decided without their players. These are parts of the tournaments' fold.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// Requires that a side has left.
engine::Outcome forfeit_by(engine::BySide<bool> has_left);

/// By the end of the game's tournament, or a withdrawal from it.
void queue_adjudication(Tournaments& all, GameId id, const Tournaments::ActiveGame& game);
void queue_adjudications(Tournaments& all, const Tournament& tournament);

/// By a ban, if the game is outside any tournament.
void queue_forfeit_if_banned(Tournaments& all, GameId id);

}  // namespace hnefatafl::events
