#include "cli/replay/consulted_engine.h"

#include "actors/runner/built_in.h"
#include "cli/support/common_flags.h"

namespace hnefatafl::cli {

ConsultedEngine::ConsultedEngine(actors::EngineSetup setup, const engine::GoLimits& go_limits)
    : setup_(std::move(setup)), go_limits_(go_limits), level_(actors::built_in_level(setup_.command)) {
  check_protocol(setup_);
}

void ConsultedEngine::new_game(engine::Variant variant) {
  if (level_) return;
  if (setup_.protocol == actors::Protocol::bologna) {
    check_bologna_terms("the engine", variant, go_limits_);
    if (!std::exchange(is_tried_out_, true)) actors::BolognaBot::try_out(setup_, actors::Latch());
    return;
  }
  if (!uci_engine_) uci_engine_.emplace(setup_);
  uci_engine_->set_variant(variant);
  uci_engine_->new_game();
}

engine::uci::Answer ConsultedEngine::ask(const engine::Line& so_far) {
  const actors::Latch never;
  actors::Stopwatch stopwatch;
  if (level_) return built_in_answer(*level_, so_far, go_limits_, rng_, never, stopwatch);
  if (setup_.protocol == actors::Protocol::bologna) {
    // A Bologna bot expects to see its own moves played, so each position has a process of its own.
    const engine::Millis move_time = go_limits_.move_time.value();
    return actors::BolognaBot(setup_, so_far.position().side_to_move, move_time, never)
        .think(so_far, move_time + setup_.patience, stopwatch);
  }
  try {
    return uci_engine_.value().think(so_far, go_limits_);
  } catch (const actors::EngineFailure&) {
    uci_engine_.reset();
    throw;
  }
}

}  // namespace hnefatafl::cli
