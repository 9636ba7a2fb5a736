#include "events/tournament/results.h"

namespace hnefatafl::events {
namespace {

bool is_walkover(const CountedGame& game) {
  const auto wins_unmoved = [&game](engine::Side side) {
    return game.outcome.status == win_for(side) && game.conduct[side].moves == 0;
  };
  return game.outcome.reason == engine::EndReason::forfeit || std::ranges::any_of(engine::kSides, wins_unmoved);
}

/// Calls `change(count, amount)` for every count that the game has a part in.
void each_count(Tournament& tournament, const CountedGame& game, auto change) {
  const auto [status, reason] = game.outcome;
  const bool is_forfeit = reason == engine::EndReason::forfeit;
  change(tournament.games_played, 1U);
  change(tournament.results.at(static_cast<std::size_t>(status)), 1U);
  change(tournament.endings.at(static_cast<std::size_t>(reason)), 1U);
  for (const engine::Side side : engine::kSides) {
    Entrant& entrant = tournament.entrants[game.places[side]];
    change(entrant.results[side].of(half_points(status, side)), 1U);
    if (reason == engine::EndReason::timeout && status == loss_for(side)) change(entrant.timeouts, 1U);
    if (is_forfeit && status != win_for(side)) change(entrant.forfeits, 1U);
    change(entrant.conduct.moves, game.conduct[side].moves);
    change(entrant.conduct.refused, game.conduct[side].refused);
    change(entrant.conduct.thinking, game.conduct[side].thinking);
  }
  const engine::Side side_of_first = game.side_of_first(tournament);
  const unsigned score = half_points(status, side_of_first);
  change(tournament.meetings[game.meeting].tally.of(score), 1U);
  if (is_walkover(game)) change(tournament.walkovers[game.meeting].results[side_of_first].of(score), 1U);
  if (is_forfeit) change(tournament.walkovers[game.meeting].forfeits.of(score), 1U);
}

}  // namespace

void count_in(Tournament& tournament, const CountedGame& game) {
  each_count(tournament, game, [](auto& count, auto amount) { count += amount; });
}

}  // namespace hnefatafl::events
