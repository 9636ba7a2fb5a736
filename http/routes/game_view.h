#pragma once

#include <string>
#include <string_view>

#include "events/aggregates/game.h"
#include "http/api/field.h"

namespace hnefatafl::http {

/// The Game reply: a game as the player of `side` sees it.
std::string game_view(const events::Game& game, engine::Side side, std::string_view opponent_name, events::Instant now);

/// Its shape. The example is a real view, of a new game after `first_move` if there is one.
Field game_view_shape(std::string_view first_move = "");

}  // namespace hnefatafl::http
