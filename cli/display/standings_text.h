// Standings for people and for spreadsheets. They are made from the Tournament reply, so that a run, a stored log and a
// server all print the same.

#pragma once

#include <string>

#include "cli/support/flags.h"

namespace hnefatafl::cli {

struct StandingsFormat {
  bool is_json = false;
  bool is_csv = false;

  /// How many rows of the crosstable the reply must have.
  std::size_t crosstable_rows() const { return is_json ? ~std::size_t{0} : 1; }
};

/// `--json` and `--csv`.
void add_standings_format(const Command& command, StandingsFormat& format);

void print_standings(const std::string& reply, StandingsFormat format);

}  // namespace hnefatafl::cli
