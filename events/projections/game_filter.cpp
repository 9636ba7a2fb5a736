#include "events/projections/game_filter.h"

#include <algorithm>
#include <cassert>
#include <set>

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

constexpr std::string_view kUsualStartName = "none";

/// An opening that has more games than this to no avail is too common to narrow a search.
constexpr std::size_t kMostMissesInAnOpening = 8192;

engine::Status status_for(GameResult result, engine::Side side) {
  if (result == GameResult::draw) return engine::Status::draw;
  return result == GameResult::win ? engine::win_for(side) : engine::loss_for(side);
}

bool passes_as(engine::Side side, const GameSummary& game, const GameFilter& filter) {
  return game.players[side] == filter.player && filter.side.value_or(side) == side &&
         (!filter.opponent || game.players[opponent_of(side)] == filter.opponent) &&
         (!filter.result || (game.counts() && game.status() == status_for(*filter.result, side)));
}

/// Tries a game that is like the filter with every outcome, so that `passes` alone says what a filter means.
std::set<GameList> lists_for(const GameFilter& filter, engine::Variant variant, bool has_voided) {
  std::set<GameList> lists;
  for (const engine::Side side : engine::kSides) {
    GameSummary game{.players = {}, .tournament = filter.tournament.value_or(TournamentId{}), .variant = variant};
    game.opening = filter.opening.value_or(Opening());
    game.started = filter.earliest_start();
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

/// Keeps the newest games that it is given, up to a filter's limit.
class NewestGames {
 public:
  explicit NewestGames(const GameFilter& filter) : filter_(filter) {}

  /// Gives false if no older game is of use.
  bool take(GameId game) {
    if (filter_.result && std::ranges::binary_search(filter_.voided, game)) return true;
    found_.insert(game);
    return found_.size() <= filter_.limit || found_.extract(found_.begin()).value() != game;
  }

  /// Visits the parts of the filter's ranges that may still hold a game of use.
  void each_range(const auto& visit) {
    for (IdRange range : filter_.ranges) {
      if (filter_.before) range.before = std::min<std::uint64_t>(range.before, number_of(*filter_.before));
      if (!found_.empty() && found_.size() == filter_.limit)
        range.from = std::max(range.from, std::uint64_t{number_of(*found_.begin())} + 1);
      if (range.from < range.before) visit(range);
    }
  }

  std::vector<GameId> ids() const { return {found_.rbegin(), found_.rend()}; }

 private:
  const GameFilter& filter_;
  std::set<GameId> found_;
};

/// Gives false if it has given up.
bool search_opening(const GameFilter& filter, const FinishedGames& games, NewestGames& newest) {
  std::size_t misses = 0;
  const auto take = [&](const GameSummary& game) {
    return filter.passes(game) ? newest.take(game.game) : ++misses < kMostMissesInAnOpening;
  };
  newest.each_range([&](IdRange range) {
    if (misses < kMostMissesInAnOpening) games.read_opening(*filter.opening, range, take);
  });
  return misses < kMostMissesInAnOpening;
}

}  // namespace

std::string name_in_filter(Opening opening) { return opening ? name_of(*opening) : std::string(kUsualStartName); }

std::optional<Opening> parse_opening_filter(std::string_view text) {
  const Opening opening = engine::parse_opening_id(text);
  if (!opening && !engine::equal_ignoring_case(engine::trim(text), kUsualStartName)) return std::nullopt;
  return std::optional<Opening>(std::in_place, opening);
}

bool GameFilter::passes(const GameSummary& game) const {
  assert(player || (!opponent && !result && !side));
  if (game.started < earliest_start() || game.started > latest_start()) return false;
  if (opening && game.opening != *opening) return false;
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

std::vector<GameId> newest_finished(const GameFilter& filter, const FinishedGames& games) {
  NewestGames newest(filter);
  if (filter.opening && search_opening(filter, games, newest)) return newest.ids();
  const std::function<bool(GameId)> take = [&newest](GameId game) { return newest.take(game); };
  const bool has_voided = games.has_voided();
  for (const engine::Variant variant : engine::kVariants) {
    for (const GameList& list : lists_for(filter, variant, has_voided))
      newest.each_range([&](IdRange range) { games.read_list(list, range, filter, take); });
  }
  return newest.ids();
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
