#pragma once

#include "cli/source/game_selection.h"

namespace hnefatafl::cli {

/// `select_games` for any source but a server.
std::unique_ptr<SelectedGames> select_stored_games(const std::string& source, const GameSelection& selection);

}  // namespace hnefatafl::cli
