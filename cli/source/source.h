#pragma once

// A SOURCE is a data folder or its journal, an export, an OpenTafl record, "-" or a server's URL.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "events/formats/log_reader.h"

namespace hnefatafl::cli {

/// A file's format is detected from its content, not its name. `game` is a hint: the reader may give other games too.
std::unique_ptr<events::LogReader> open_source(const std::string& source,
                                               std::optional<events::GameId> game = std::nullopt);

/// Reads the whole source and keeps one game's events. Throws if it has none.
std::vector<events::Recorded> read_game(events::LogReader& reader, events::GameId game);

/// Such as "412 events, 3 games, 380 moves", of what has been read.
std::string contents_of(const events::LogReader& reader);

}  // namespace hnefatafl::cli
