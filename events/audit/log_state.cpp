#include "events/audit/log_state.h"

#include <algorithm>

#include "events/voiding/checks.h"
#include "events/voiding/voiding.h"

namespace hnefatafl::events {
namespace {

/// Null for a game that is too old, or that a log of one tournament leaves out.
auto* find_digest(auto& digests, GameId game) {
  const auto found = std::ranges::lower_bound(digests, game, {}, &std::pair<GameId, std::uint32_t>::first);
  return found != digests.end() && found->first == game ? &found->second : nullptr;
}

void update_digests(AuditState& state, const Recorded& recorded) {
  const auto update = [&state](GameId game, const auto& next) {
    if (std::uint32_t* digest = find_digest(state.digests, game)) *digest = next(*digest);
  };
  on_event(
      recorded.event,
      [&](const GameStarted& started) {
        if (state.digests.size() == AuditState::kMostDigests) state.digests.pop_front();
        state.digests.emplace_back(started.game, 0);
      },
      [&](const GameEnded& ended) {
        Game game = state.log.active_game(ended.game);
        evolve(game, recorded);
        const auto& in_tournaments = state.log.tournaments.games;
        const auto place =
            in_tournaments.contains(ended.game) ? in_tournaments.at(ended.game) : Tournaments::ActiveGame{};
        update(ended.game, [&](std::uint32_t) { return digest_of(scoresheet_of(game), place.tournament, place.slot); });
      },
      [&](const GameRated& rated) {
        update(rated.game, [&](std::uint32_t digest) {
          return with_rating(digest, {rated.ratings.attackers.change, rated.ratings.defenders.change});
        });
      },
      [&](const GameVoided& voided) { update(voided.game, [](std::uint32_t) { return 0U; }); });
}

}  // namespace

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

void LogState::check_settled(GameId id) const {
  check_started(id);
  if (unsettled.contains(id)) throw BadRecord("the game is still active, or awaits its rating");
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
  const bool is_start = std::holds_alternative<GameStarted>(recorded.event);
  if (is_start) state.games = state.only_game ? 1 : number_of(*id);
  if (!state.has_games_alone()) evolve(state.tournaments, recorded);
  if (!id || (!is_start && !state.unsettled.contains(*id))) return;
  Game& game = state.unsettled[*id];
  evolve(game, recorded);
  if (!game.is_over() || game.awaits_rating()) return;
  if (state.settled.size() == LogState::kMostSettledKept) state.settled.erase(state.settled.begin());
  state.settled.emplace(*id, summary_of(game));
  state.unsettled.erase(*id);
}

std::optional<std::uint32_t> AuditState::digest_of(GameId game) const {
  if (digests.size() == kMostDigests && game < digests.front().first) return std::nullopt;
  const std::uint32_t* digest = find_digest(digests, game);
  return digest == nullptr ? 0 : *digest;
}

void evolve(AuditState& state, const Recorded& recorded) {
  if (const auto* refused = std::get_if<MoveRefused>(&recorded.event)) ++state.refusals[refused->game][refused->side];
  if (state.refusals.size() > 2 * (LogState::kMostSettledKept + state.log.unsettled.size()))
    std::erase_if(state.refusals, [&state](const auto& entry) { return !state.log.summary_of(entry.first); });
  update_digests(state, recorded);
  if (state.log.has_games_alone()) return;
  if (const auto* changes = rating_changes_in(recorded.event)) {
    for (const engine::Side side : engine::kSides)
      state.elos.emplace((*changes)[side].player, rated_variant_in(recorded.event), (*changes)[side].elo);
  }
  if (const auto* ban = std::get_if<PlayerBanned>(&recorded.event)) state.ever_banned.insert(ban->player);
  evolve(state.queue, recorded);
  evolve(state.challenges, recorded);
  evolve(state.ratings, recorded);
}

}  // namespace hnefatafl::events
