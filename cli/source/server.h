#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "events/formats/log_reader.h"

namespace hnefatafl::cli {

bool is_url(std::string_view source);

/// Reads a server's log, or one game's events, up to where it stands now.
std::unique_ptr<events::LogReader> open_server(const std::string& url, std::optional<events::GameId> game);

}  // namespace hnefatafl::cli
