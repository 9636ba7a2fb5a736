#pragma once

#include <span>

#include "cli/report/suite_file.h"
#include "cli/support/progress_line.h"
#include "events/report/post_mortem.h"

namespace hnefatafl::cli {

/// Throws before the long work begins if the file cannot be written, or holds something other than a suite.
void check_suite_can_be_written(const std::string& path);

/// Writes the turning points that a deeper search confirms, each position once.
void write_suite(const std::string& path, std::span<const events::PostMortem> games, std::uint64_t nodes, int threads,
                 ProgressLine& progress);

}  // namespace hnefatafl::cli
