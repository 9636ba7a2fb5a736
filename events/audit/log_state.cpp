#include "events/audit/log_state.h"

#include <algorithm>

namespace hnefatafl::events {

LogState LogState::at(const Snapshot& snapshot) {
  LogState state{.last_seq = snapshot.seq(),
                 .just_moved = snapshot.last.type == type_index<MovePlayed>() ? snapshot.last.game : std::nullopt,
                 .accounts = state_at<Accounts>(snapshot),
                 .games = snapshot.games,
                 .tournaments = state_at<Tournaments>(snapshot)};
  snapshot.replay_games(
      [&state](const Recorded& recorded) { evolve(state.unsettled[*game_of(recorded.event)], recorded); });
  return state;
}

const Game* LogState::game_in_play(const Event& event) const {
  const auto found = unsettled.find(game_of(event).value_or(GameId{}));
  return found == unsettled.end() || found->second.is_over() ? nullptr : &found->second;
}

std::optional<MoveOrder> LogState::move_order(const Event& event) const {
  const Game* game = game_in_play(event);
  return game != nullptr ? std::optional(game->move_order()) : std::nullopt;
}

std::optional<GameSummary> LogState::summary_of(GameId id) const {
  if (const auto found = unsettled.find(id); found != unsettled.end()) return events::summary_of(found->second);
  const auto found = settled.find(id);
  return found == settled.end() ? std::nullopt : std::optional(found->second);
}

void LogState::check_known(PlayerId player) const {
  if (player == PlayerId{} || number_of(player) > accounts.players.size()) {
    throw BadRecord("player {} has not registered", number_of(player));
  }
}

void LogState::check_started(GameId id) const {
  if (id == GameId{} || (only_game ? games == 0 : number_of(id) > games)) throw BadRecord("the game has not started");
}

const Game& LogState::active_game(GameId id) const {
  if (const auto found = unsettled.find(id); found != unsettled.end() && !found->second.is_over()) return found->second;
  check_started(id);
  throw BadRecord("the game is over");
}

const Tournament& LogState::tournament_in(TournamentId id, std::initializer_list<TournamentStatus> statuses) const {
  const Tournament* tournament = tournaments.find(id);
  if (tournament == nullptr) throw BadRecord("there is no tournament {}", number_of(id));
  if (std::ranges::count(statuses, tournament->status) == 0)
    throw BadRecord("tournament {} is {}", number_of(id), name_of(tournament->status));
  return *tournament;
}

void evolve(LogState& state, const Recorded& recorded) {
  state.last_seq = recorded.seq;
  if (const auto* played = std::get_if<MovePlayed>(&recorded.event)) {
    state.just_moved = played->game;
    return evolve(state.unsettled[played->game], recorded);
  }
  state.just_moved.reset();
  const std::optional<GameId> id = game_of(recorded.event);
  if (!id) evolve(state.accounts, recorded);
  if (std::holds_alternative<GameStarted>(recorded.event)) ++state.games;
  if (!state.only_game) evolve(state.tournaments, recorded);
  if (!id || std::holds_alternative<MoveRefused>(recorded.event)) return;
  Game& game = state.unsettled[*id];
  evolve(game, recorded);
  if (!game.is_over() || game.awaits_rating()) return;
  if (state.settled.size() == LogState::kMostSettledKept) state.settled.erase(state.settled.begin());
  state.settled.emplace(*id, summary_of(game));
  state.unsettled.erase(*id);
}

void evolve(AuditState& state, const Recorded& recorded) {
  if (const auto* refused = std::get_if<MoveRefused>(&recorded.event)) ++state.refusals[refused->game][refused->side];
  if (state.refusals.size() > 2 * (LogState::kMostSettledKept + state.log.unsettled.size()))
    std::erase_if(state.refusals, [&state](const auto& entry) { return !state.log.summary_of(entry.first); });
  if (state.log.only_game) return;
  if (const auto* rated = std::get_if<GameRated>(&recorded.event)) {
    for (const engine::Side side : engine::kSides)
      state.elos.emplace(rated->ratings[side].player, rated->ratings[side].elo);
  }
  if (const auto* ban = std::get_if<PlayerBanned>(&recorded.event)) state.ever_banned.insert(ban->player);
  evolve(state.queue, recorded);
  evolve(state.ratings, recorded);
}

}  // namespace hnefatafl::events
