#include "events/voiding/voiding.h"

#include <fmt/core.h>

#include "events/tournament/steering.h"

namespace hnefatafl::events {

Scoresheet scoresheet_of(const Game& game) {
  return {{game.setup.seats.attackers.player, game.setup.seats.defenders.player},
          game.outcome.value(),
          game.conduct,
          game.elo_changes,
          game.setup.variant()};
}

VoidGames due_voiding(const Tournament& tournament) {
  const Entrant* entrant = tournament.awaiting_replays();
  if (entrant == nullptr) return {.tournament = tournament.id, .act = *tournament.steering.voided};
  return {.tournament = tournament.id, .forfeiter = entrant->player, .replay = true, .act = *entrant->reinstated};
}

bool is_stale(const Tournaments& tournaments, const VoidDraft& draft) {
  const Game& game = draft.game;
  if (game.awaits_rating()) return true;
  if (!game.is_over() || game.is_voided || !game.outcome->counts() || !draft.in_tournament || draft.knows_other_game)
    return false;
  const Slot slot = draft.in_tournament->slot;
  return !tournaments.find(draft.in_tournament->tournament)->half_ended.contains({slot.meeting, slot.pair()});
}

Decision decide(const Tournaments& tournaments, const VoidGames& command, const VoidDraft& draft) {
  Game game = draft.game;
  const auto number = number_of(game.id());
  if (game.is_voided && command.replay && !game.is_replayed)
    return refuse(Refusal::Code::wrong_state, fmt::format("Game {} has been voided without a replay already.", number));
  if (game.is_voided) return {};
  if (command.replay && !draft.in_tournament)
    return refuse(Refusal::Code::wrong_state,
                  fmt::format("Game {} is in no tournament, so none can play it again.", number));
  Decision decision;
  if (command.replay)
    decision = prepare_replays(*tournaments.find(draft.in_tournament->tournament), command.act, command.pauses);
  if (decision.refusal) return decision;
  if (!game.is_over()) {
    // It comes first, so that the append fails if the game has gone on.
    const Decision ending = decide(game, Adjudicate{{engine::Status::draw, engine::EndReason::cancelled}}, {});
    decision.events.insert(decision.events.begin(), ending.events.at(0));
    evolve(game, {.time = {}, .event = ending.events[0]});
    if (game.outcome->counts()) return ending;
  }
  decision.events.emplace_back(
      GameVoided{game.id(), command.replay, command.act, scoresheet_of(game), draft.in_tournament});
  return decision;
}

}  // namespace hnefatafl::events
