// How long the engines may think: the flags for all of them, and `--engine-limit` for one.

#pragma once

#include <map>

#include "actors/runner/assignment.h"
#include "cli/support/common_flags.h"

namespace hnefatafl::cli {

struct Pace {
  engine::GoLimits limits;
  std::optional<events::SideClock> clock;
  engine::Millis warm_up{};
  bool is_infinite = false;  ///< No clock was asked for, in so many words.
};

struct PaceOptions {
  Pace shared;
  std::map<std::size_t, Pace> own;  ///< By the engine's place.
  std::optional<engine::Millis> patience;
  std::optional<engine::Millis> margin;

  /// The engines with their limits and clocks. Throws `UsageError`.
  std::vector<actors::Contender> contenders(const std::vector<actors::NamedEngine>& engines,
                                            engine::Variant variant) const;
};

void add_pace(const Command& command, PaceOptions& options, EngineList& engines);

/// Such as "10+0.1 s and depth 5".
std::string describe_pace(const actors::Contender& contender);

}  // namespace hnefatafl::cli
