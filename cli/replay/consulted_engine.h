#pragma once

#include "actors/runner/uci_engine.h"
#include "engine/util/rng.h"

namespace hnefatafl::cli {

/// Any kind of engine, asked for its move in positions that it has not played itself. Throws `EngineFailure`.
class ConsultedEngine {
 public:
  ConsultedEngine(actors::EngineSetup setup, const engine::GoLimits& go_limits);

  /// Comes before the first question about a game. It starts the engine, or starts it again after a failure.
  void new_game(engine::Variant variant);

  engine::uci::Answer ask(const engine::Line& so_far);

 private:
  actors::EngineSetup setup_;
  engine::GoLimits go_limits_;
  std::optional<int> level_;
  std::optional<actors::UciEngine> uci_engine_;
  bool is_tried_out_ = false;
  engine::Rng rng_{1};
};

}  // namespace hnefatafl::cli
