#include "cli/replay/engine_comparison.h"

#include <fmt/core.h>

#include "cli/support/common_flags.h"
#include "engine/rules/legality.h"

namespace hnefatafl::cli {
namespace {

using namespace engine;

/// A Bologna bot expects to see its own moves played, so each position has a process of its own.
uci::Answer ask_bologna_bot(const actors::EngineSetup& setup, const Line& so_far, Millis move_time) {
  const actors::Latch never;
  actors::BolognaBot bot(setup, so_far.position().side_to_move, move_time, never);
  actors::Stopwatch stopwatch;
  return bot.think(so_far, move_time + setup.patience, stopwatch);
}

uci::Answer ask(std::optional<actors::UciEngine>& uci_engine, const Line& so_far, const ReviewOptions& options) {
  try {
    if (uci_engine) return uci_engine->think(so_far, options.for_engine());
    return ask_bologna_bot(options.setup, so_far, options.go_limits.move_time.value());
  } catch (const actors::EngineFailure& failure) {
    throw std::runtime_error(fmt::format("after ply {}, {}", so_far.moves().size(), failure.what()));
  }
}

}  // namespace

void compare_with_engine(const Line& game, const ReviewOptions& options, std::optional<std::size_t> only_ply,
                         const std::function<void(const EngineComparison&)>& on_comparison) {
  check_protocol(options.setup);
  std::optional<actors::UciEngine> uci_engine;
  if (options.setup.protocol == actors::Protocol::bologna) {
    check_bologna_terms("the engine", game.start().variant, options.go_limits);
    actors::BolognaBot::try_out(options.setup, actors::Latch());
  } else {
    uci_engine.emplace(options.setup).set_variant(game.start().variant);
    uci_engine->new_game();
  }
  for (std::size_t ply = only_ply.value_or(0); ply <= only_ply.value_or(game.moves().size()); ++ply) {
    const Line so_far = game.up_to(ply);
    const Side side = so_far.position().side_to_move;
    if (so_far.outcome() || side != options.side.value_or(side)) continue;
    EngineComparison comparison{.ply = ply, .side = side, .answer = ask(uci_engine, so_far, options)};
    if (ply < game.moves().size()) comparison.played = game.moves()[ply];
    comparison.fault = fault_in_move(so_far.position(), comparison.answer.move);
    if (options.analyses && comparison.differs()) {
      if (comparison.played) comparison.of_played = judge(so_far, *comparison.played, options.for_house());
      if (!comparison.fault)
        comparison.of_answer = judge(so_far, parse_move(comparison.answer.move).value(), options.for_house());
    }
    on_comparison(comparison);
  }
}

}  // namespace hnefatafl::cli
