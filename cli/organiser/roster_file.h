#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hnefatafl::cli {

inline constexpr std::size_t kMostRosterRows = 10'000;

struct RosterRow {
  std::size_t line = 0;
  std::string name;
};

/// The names of a CSV file, as typed. `column` is a heading or a number from 1. Without it, the file must have one
/// column, or one with a heading such as "name". Throws `BadRecord`.
std::vector<RosterRow> read_roster(const std::string& path, const std::optional<std::string>& column);

}  // namespace hnefatafl::cli
