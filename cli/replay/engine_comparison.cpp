#include "cli/replay/engine_comparison.h"

#include <fmt/core.h>

#include "cli/replay/consulted_engine.h"
#include "engine/rules/legality.h"

namespace hnefatafl::cli {
namespace {

using namespace engine;

uci::Answer ask(ConsultedEngine& consulted, const Line& so_far) {
  try {
    return consulted.ask(so_far);
  } catch (const actors::EngineFailure& failure) {
    throw std::runtime_error(fmt::format("after ply {}, {}", so_far.moves().size(), failure.what()));
  }
}

}  // namespace

void compare_with_engine(const Line& game, const ReviewOptions& options, std::optional<std::size_t> only_ply,
                         const std::function<void(const EngineComparison&)>& on_comparison) {
  ConsultedEngine consulted(options.setup, options.for_engine());
  consulted.new_game(game.start().variant);
  for (std::size_t ply = only_ply.value_or(0); ply <= only_ply.value_or(game.moves().size()); ++ply) {
    const Line so_far = game.up_to(ply);
    const Side side = so_far.position().side_to_move;
    if (so_far.outcome() || side != options.side.value_or(side)) continue;
    EngineComparison comparison{.ply = ply, .side = side, .answer = ask(consulted, so_far)};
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
