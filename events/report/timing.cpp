#include "events/report/timing.h"

namespace hnefatafl::events {

std::size_t Timing::phase_of(std::uint32_t ply) {
  return static_cast<std::size_t>(std::ranges::upper_bound(kPhaseStarts, ply) - kPhaseStarts.begin()) - 1;
}

void Timing::add_game(const History& history, engine::Side side) {
  const Game& game = history.game;
  const GameTerms& terms = game.setup.terms;
  TimedPosition current{terms.start, terms.clock, terms.side_clocks};
  for (const History::Ply& ply : history.plies) {
    const Millis elapsed = ply.played.elapsed;
    if (current.side_to_move() == side) {
      const GamePly at{game.id(), current.ply + 1};
      Phase& phase = phases.at(phase_of(at.ply));
      ++phase.moves;
      phase.thinking_ms += static_cast<double>(elapsed.count());
      phase.longest.add(at, elapsed.count());
      if (terms.clock.time > Millis{0})
        closest_calls.add(at, std::min(elapsed - current.time_to_flag(), Millis{0}).count());
    }
    current.apply(ply.played.move, ply.played.captures, elapsed);
  }
  if (game.outcome == engine::Outcome{loss_for(side), engine::EndReason::timeout})
    ++phases.at(phase_of(current.ply + 1)).flags;
}

}  // namespace hnefatafl::events
