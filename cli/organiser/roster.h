#pragma once

#include <optional>
#include <string>

#include "cli/source/api_client.h"

namespace hnefatafl::cli {

struct RosterOptions {
  std::string file;
  std::optional<std::string> column;
  std::optional<std::string> kind;
  std::optional<std::string> reason;
};

/// Opens an account for each name that has none, and prints the keys as CSV. No existing key changes.
void enrol_roster(const RosterOptions& options, ApiClient& server, const std::string& organiser_key);

}  // namespace hnefatafl::cli
