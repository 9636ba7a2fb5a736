#include "events/audit/log_state.h"

#include <algorithm>

namespace hnefatafl::events {

const Game* LogState::game_in_play(const Event& event) const {
  const auto found = unsettled.find(game_of(event).value_or(GameId{}));
  return found == unsettled.end() || found->second.is_over() ? nullptr : &found->second;
}

std::optional<MoveOrder> LogState::move_order(const Event& event) const {
  const Game* game = game_in_play(event);
  return game != nullptr ? std::optional(game->move_order()) : std::nullopt;
}

void LogState::check_known(PlayerId player) const {
  if (player == PlayerId{} || number_of(player) > accounts.players.size()) {
    throw BadRecord("player {} has not registered", number_of(player));
  }
}

const GameSummary& LogState::started_game(GameId id) const {
  const GameSummary* game = catalog.find(id);
  if (game == nullptr) throw BadRecord("the game has not started");
  return *game;
}

const Game& LogState::active_game(GameId id) const {
  if (started_game(id).outcome) throw BadRecord("the game is over");
  return unsettled.at(id);
}

const Tournament& LogState::tournament_in(TournamentId id, std::initializer_list<TournamentStatus> statuses) const {
  const Tournament* tournament = tournaments.find(id);
  if (tournament == nullptr) throw BadRecord("there is no tournament {}", number_of(id));
  if (std::ranges::count(statuses, tournament->status) == 0)
    throw BadRecord("tournament {} is {}", number_of(id), name_of(tournament->status));
  return *tournament;
}

void evolve(LogState& state, const Recorded& recorded) {
  const std::optional<GameId> id = game_of(recorded.event);
  state.last_seq = recorded.seq;
  state.just_moved = std::holds_alternative<MovePlayed>(recorded.event) ? id : std::nullopt;
  evolve(state.accounts, recorded);
  evolve(state.catalog, recorded);
  if (!state.only_game && !state.just_moved) evolve(state.tournaments, recorded);
  if (!id || std::holds_alternative<MoveRefused>(recorded.event)) return;
  Game& game = state.unsettled[*id];
  evolve(game, recorded);
  if (game.is_over() && !game.awaits_rating()) state.unsettled.erase(*id);
}

void evolve(AuditState& state, const Recorded& recorded) {
  if (const auto* refused = std::get_if<MoveRefused>(&recorded.event)) ++state.refusals[refused->game][refused->side];
  if (state.log.only_game) return;
  evolve(state.queue, recorded);
  evolve(state.ratings, recorded);
}

}  // namespace hnefatafl::events
