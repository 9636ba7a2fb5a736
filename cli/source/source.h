#pragma once

// A SOURCE is a data folder or its journal, an export, an OpenTafl record, a Bologna referee's log, "-" or a server's
// URL.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "events/formats/log_reader.h"

namespace hnefatafl::cli {

/// A file's format is detected from its content, not its name. `game` is a hint: the reader may give other games too.
std::unique_ptr<events::LogReader> open_source(const std::string& source,
                                               std::optional<events::GameId> game = std::nullopt);

/// The source's journal, if it is one or its folder.
std::optional<std::filesystem::path> journal_of(const std::string& source);

/// Counts the events that it is given.
struct Contents {
  events::Seq events = 0;
  std::uint64_t games = 0;
  std::uint64_t moves = 0;

  void add(const events::Recorded& recorded);

  /// Such as "412 events, 3 games, 380 moves".
  std::string text() const;
};

}  // namespace hnefatafl::cli
