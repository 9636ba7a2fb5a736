#include "events/projections/catalog.h"

#include <cassert>

#include "events/game/game.h"

namespace hnefatafl::events {
namespace {

/// An id before the first wraps around to a place past the last.
std::size_t place_of(const Catalog& catalog, GameId game) {
  return number_of(game) - number_of(catalog.games.front().game);
}

GameSummary summary_at_start(const GameStarted& started) {
  return {.game = started.game,
          .players = {started.seats.attackers.player, started.seats.defenders.player},
          .tournament = tournament_of(started.origin).value_or(TournamentId{}),
          .rated = started.terms.rated};
}

engine::Status status_for(GameResult result, engine::Side side) {
  if (result == GameResult::draw) return engine::Status::draw;
  return result == GameResult::win ? engine::win_for(side) : engine::loss_for(side);
}

bool passes_as(engine::Side side, const GameSummary& game, const GameFilter& filter) {
  return game.players[side] == filter.player &&
         (!filter.opponent || game.players[opponent_of(side)] == filter.opponent) &&
         (!filter.result || game.status() == status_for(*filter.result, side));
}

bool passes(const GameSummary& game, const GameFilter& filter) {
  if (filter.tournament && (game.tournament != *filter.tournament || game.tournament == TournamentId{})) return false;
  return (!filter.before || game.game < *filter.before) && (!filter.status || game.status() == *filter.status) &&
         (!filter.reason || (game.outcome && game.outcome->reason == *filter.reason)) &&
         (!filter.player || passes_as(engine::Side::attackers, game, filter) ||
          passes_as(engine::Side::defenders, game, filter));
}

}  // namespace

GameSummary summary_of(const Game& game) {
  GameSummary summary = summary_at_start(game.setup);
  summary.moves = static_cast<std::uint32_t>(game.moves.size());
  summary.outcome = game.outcome;
  summary.rated = game.is_rated;
  return summary;
}

const GameSummary* Catalog::find(GameId game) const {
  return !games.empty() && place_of(*this, game) < games.size() ? &games[place_of(*this, game)] : nullptr;
}

std::vector<GameSummary> Catalog::select(const GameFilter& filter) const {
  assert(filter.player || (!filter.opponent && !filter.result));
  std::vector<GameSummary> found;
  for (auto game = games.rbegin(); game != games.rend() && found.size() < filter.limit; ++game) {
    if (passes(*game, filter)) found.push_back(*game);
  }
  return found;
}

void evolve(Catalog& catalog, const Recorded& recorded) {
  const auto status_of = [&catalog](TournamentId id) -> auto& { return catalog.tournaments.at(number_of(id) - 1); };
  on_event(
      recorded.event, [&](const GameStarted& started) { catalog.games.push_back(summary_at_start(started)); },
      [&](const MovePlayed& played) { ++catalog.games[place_of(catalog, played.game)].moves; },
      [&](const GameEnded& ended) {
        GameSummary& game = catalog.games[place_of(catalog, ended.game)];
        game.outcome = ended.outcome;
        game.rated = game.rated && ended.can_be_rated();
      },
      [&](const TournamentCreated& /*created*/) { catalog.tournaments.push_back(TournamentStatus::open); },
      [&](const TournamentStarted& started) { status_of(started.tournament) = TournamentStatus::running; },
      [&](const TournamentEnded& ended) { status_of(ended.tournament) = ended.status; });
}

}  // namespace hnefatafl::events
