// Inputs shared by the routes about one game.

#pragma once

#include "http/api/call.h"

namespace hnefatafl::http {

inline constexpr std::string_view kExampleMove = "e2d2";

Field game_id_input();
std::vector<Field> move_inputs();

// These throw `ApiError` if no game is named and the caller has had none from the queue.
events::GameId chosen_game(const Call& call, const Inputs& inputs);
events::PlayMove chosen_move(const Call& call, const Inputs& inputs);

/// The `ply` input, if given. Throws `ApiError` if the game has not come so far.
std::optional<std::size_t> chosen_ply(const Inputs& inputs, const events::Game& game);

}  // namespace hnefatafl::http
