#include "events/projections/game_summary.h"

#include "events/game/game.h"

namespace hnefatafl::events {
namespace {

GameSummary summary_at_start(const GameStarted& started) {
  return {.game = started.game,
          .players = {started.seats.attackers.player, started.seats.defenders.player},
          .tournament = tournament_of(started.origin).value_or(TournamentId{}),
          .rated = started.terms.rated,
          .variant = started.variant()};
}

}  // namespace

GameSummary summary_of(const Game& game) {
  GameSummary summary = summary_at_start(game.setup);
  summary.moves = static_cast<std::uint32_t>(game.moves.size());
  summary.outcome = game.outcome;
  summary.rated = game.is_rated;
  summary.voided = game.is_voided;
  return summary;
}

GameSummary summary_of(const GameVoided& voided) {
  const Scoresheet& sheet = voided.sheet;
  return {.game = voided.game,
          .players = sheet.players,
          .tournament = voided.in_tournament ? voided.in_tournament->tournament : TournamentId{},
          .moves = sheet.conduct.attackers.moves + sheet.conduct.defenders.moves,
          .outcome = sheet.outcome,
          .rated = sheet.elo_changes.has_value(),
          .voided = true,
          .variant = sheet.variant};
}

void evolve(GameSummary& game, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const GameStarted& started) {
        game = summary_at_start(started);
        game.opening = opening_of(started.terms.start);
        game.started = recorded.time;
      },
      [&](const MovePlayed& /*played*/) { ++game.moves; }, [&](const GameVoided& /*voided*/) { game.voided = true; },
      [&](const GameEnded& ended) {
        game.outcome = ended.outcome;
        game.rated = game.rated && ended.can_be_rated();
        game.ended = recorded.time;
      });
}

}  // namespace hnefatafl::events
