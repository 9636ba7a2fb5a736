#pragma once

#include <optional>

#include "actors/runner/uci_engine.h"

namespace hnefatafl::cli {

/// What `replay` asks of the house, or of another engine.
struct ReviewOptions {
  bool analyses = false;
  actors::EngineSetup setup;  ///< Its command is empty without `--engine`.
  std::optional<engine::Side> side;
  engine::GoLimits go_limits;
  std::optional<int> threads;

  bool has_engine() const { return !setup.command.empty(); }
  bool is_wanted() const { return analyses || has_engine(); }

  // A node limit makes the house's results repeatable, but `movetime` is the one limit that every engine supports.
  engine::GoLimits for_house() const { return has_engine() ? kHouseDefault : given_or(kHouseDefault); }
  engine::GoLimits for_engine() const { return given_or({.move_time = engine::Millis{100}}); }

 private:
  static constexpr engine::GoLimits kHouseDefault{.nodes = 100'000};

  engine::GoLimits given_or(const engine::GoLimits& usual) const {
    return go_limits == engine::GoLimits{} ? usual : go_limits;
  }
};

}  // namespace hnefatafl::cli
