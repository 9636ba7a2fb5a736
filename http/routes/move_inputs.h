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

/// A move that could not be read, for the game that it names. One that names none goes to the caller's game from the
/// queue, or else to the game that has waited longest for the caller.
std::optional<events::PlayMove> bad_move(const Call& call, const Inputs& inputs);

/// Ends a call whose inputs have a fault, once the game has kept that as a refused move.
void refuse_bad_move(Call& call);

/// The `ply` input, if given. Throws `ApiError` if the game has not come so far.
std::optional<std::size_t> chosen_ply(const Inputs& inputs, const events::Game& game);

}  // namespace hnefatafl::http
