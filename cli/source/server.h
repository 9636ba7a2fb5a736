#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cli/source/api_client.h"
#include "cli/source/game_selection.h"

namespace hnefatafl::cli {

bool is_url(std::string_view source);

/// Reads a server's log, or one game's events, up to where it stands now.
std::unique_ptr<events::LogReader> open_server(const std::string& url, std::optional<events::GameId> game);

/// A server's Games reply. Throws `BadRecord`, also if the server is too old to know a filter.
JsonText fetch_games(ApiClient& client, const GameSelection& selection, std::size_t limit);

/// `select_games` for a server. It takes a request for each game.
std::unique_ptr<SelectedGames> select_games_of_server(const std::string& url, const GameSelection& selection);

}  // namespace hnefatafl::cli
