#pragma once

#include <optional>
#include <string>

#include "events/ids.h"

namespace hnefatafl::cli {

struct ExportOptions {
  std::string source;
  std::optional<events::GameId> game;
};

/// Prints a log, or one game of it, as JSON Lines.
void export_log(const ExportOptions& options);

}  // namespace hnefatafl::cli
