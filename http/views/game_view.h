#pragma once

#include <string>
#include <string_view>

#include "events/game/game.h"
#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

void write_time_left(JsonWriter& json, engine::BySide<events::Millis> time_left);

/// Writes `timeLeftMs`, `incrementMs` and `tournamentId`.
void write_terms(JsonWriter& json, engine::BySide<events::Millis> time_left, const events::TimeControl& clock,
                 std::optional<events::TournamentId> tournament);
Field time_left_field();
Field increment_field();
Field paused_field();
Field voided_field();

/// The Game reply: a game as the player of `side` sees it. `thinking` is the time used on the current turn.
std::string game_view(const events::Game& game, engine::Side side, std::string_view opponent_name,
                      events::Millis thinking, bool is_paused = false);

/// Its shape. The example is a real view, of a new game after `first_move` if there is one.
Field game_view_shape(std::string_view first_move = "");

}  // namespace hnefatafl::http
