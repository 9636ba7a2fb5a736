#pragma once

#include <string>

namespace hnefatafl::cli {

struct KeyOptions {
  std::string name;
  std::string data;
};

/// Prints a new key for a player, whose earlier keys stop working.
void issue_key(const KeyOptions& options);

}  // namespace hnefatafl::cli
