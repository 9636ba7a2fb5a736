#include "events/projections/game_filter.h"

#include <algorithm>
#include <cassert>
#include <set>

namespace hnefatafl::events {
namespace {

engine::Status status_for(GameResult result, engine::Side side) {
  if (result == GameResult::draw) return engine::Status::draw;
  return result == GameResult::win ? engine::win_for(side) : engine::loss_for(side);
}

bool passes_as(engine::Side side, const GameSummary& game, const GameFilter& filter) {
  return game.players[side] == filter.player &&
         (!filter.opponent || game.players[opponent_of(side)] == filter.opponent) &&
         (!filter.result || (game.counts() && game.status() == status_for(*filter.result, side)));
}

/// Tries a game that is like the filter with every outcome, so that `passes` alone says what a filter means.
std::set<GameList> lists_for(const GameFilter& filter, engine::Variant variant, bool has_voided) {
  std::set<GameList> lists;
  for (const engine::Side side : engine::kSides) {
    GameSummary game{.players = {}, .tournament = filter.tournament.value_or(TournamentId{}), .variant = variant};
    game.players[side] = filter.player.value_or(PlayerId{});
    game.players[opponent_of(side)] = filter.opponent.value_or(PlayerId{});
    for (const engine::Status status :
         {engine::Status::attackers_win, engine::Status::defenders_win, engine::Status::draw}) {
      for (std::size_t reason = 0; reason < engine::kEndReasonNames.size(); ++reason) {
        game.outcome = {status, static_cast<engine::EndReason>(reason)};
        for (const bool voided : {false, has_voided}) {
          game.voided = voided;
          if (filter.passes(game))
            lists.insert({game.tournament, game.players.attackers, game.players.defenders, status, game.outcome->reason,
                          voided, variant});
        }
      }
    }
  }
  return lists;
}

}  // namespace

bool GameFilter::passes(const GameSummary& game) const {
  assert(player || (!opponent && !result));
  if (variant && game.variant != *variant) return false;
  if (tournament && (game.tournament != *tournament || game.tournament == TournamentId{})) return false;
  return (!before || game.game < *before) && (!status || game.status() == *status) &&
         (!reason || (game.outcome && game.outcome->reason == *reason)) &&
         (!player || passes_as(engine::Side::attackers, game, *this) ||
          passes_as(engine::Side::defenders, game, *this));
}

std::vector<GameList> lists_of(const GameSummary& game) {
  const auto [status, reason] = game.outcome.value();
  std::vector<GameList> lists;
  for (const PlayerId attackers : {PlayerId{}, game.players.attackers}) {
    for (const PlayerId defenders : {PlayerId{}, game.players.defenders}) {
      lists.push_back({TournamentId{}, attackers, defenders, status, reason, game.voided, game.variant});
      if (game.tournament != TournamentId{})
        lists.push_back({game.tournament, attackers, defenders, status, reason, game.voided, game.variant});
    }
  }
  return lists;
}

std::vector<GameId> newest_finished(const GameFilter& filter, const ListReader& read, bool has_voided) {
  std::set<GameId> found;
  const std::function<bool(GameId)> take = [&](GameId game) {
    if (std::ranges::binary_search(filter.skipped, game)) return true;
    found.insert(game);
    return found.size() <= filter.limit || found.extract(found.begin()).value() != game;
  };
  for (const engine::Variant variant : engine::kVariants) {
    for (const GameList& list : lists_for(filter, variant, has_voided)) read(list, take);
  }
  return {found.rbegin(), found.rend()};
}

std::vector<GameSummary> merged(const std::vector<GameSummary>& first, const std::vector<GameSummary>& second,
                                std::size_t limit) {
  std::vector<GameSummary> both;
  std::ranges::set_union(first, second, std::back_inserter(both), std::greater(), &GameSummary::game,
                         &GameSummary::game);
  both.resize(std::min(both.size(), limit));
  return both;
}

}  // namespace hnefatafl::events
