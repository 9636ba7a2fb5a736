#include "cli/replay/engine_comparison.h"

#include <fmt/core.h>

#include "engine/rules/legality.h"

namespace hnefatafl::cli {
namespace {

using namespace engine;

uci::Answer ask(actors::UciEngine& uci_engine, const Line& so_far, const GoLimits& go_limits) {
  try {
    return uci_engine.think(so_far, go_limits);
  } catch (const actors::EngineFailure& failure) {
    throw std::runtime_error(fmt::format("after ply {}, {}", so_far.moves().size(), failure.what()));
  }
}

}  // namespace

void compare_with_engine(const Line& game, const ReviewOptions& options, std::optional<std::size_t> only_ply,
                         const std::function<void(const EngineComparison&)>& on_comparison) {
  actors::UciEngine uci_engine(options.setup);
  uci_engine.new_game();
  for (std::size_t ply = only_ply.value_or(0); ply <= only_ply.value_or(game.moves().size()); ++ply) {
    const Line so_far = game.up_to(ply);
    const Side side = so_far.position().side_to_move;
    if (outcome_of(so_far.position()) || side != options.side.value_or(side)) continue;
    EngineComparison comparison{.ply = ply, .side = side, .answer = ask(uci_engine, so_far, options.for_engine())};
    if (ply < game.moves().size()) comparison.played = game.moves()[ply];
    comparison.fault = fault_in_move(so_far.position(), comparison.answer.move);
    if (options.analyses && comparison.differs()) {
      if (comparison.played) comparison.of_played = judge(so_far.position(), *comparison.played, options.for_house());
      if (!comparison.fault)
        comparison.of_answer =
            judge(so_far.position(), parse_move(comparison.answer.move).value(), options.for_house());
    }
    on_comparison(comparison);
  }
}

}  // namespace hnefatafl::cli
