#include "events/ratings/ratings.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using engine::Side;

/// Keeps the rankings in step with a change to a player.
void update(Ratings& ratings, PlayerId id, auto change) {
  Ratings::Player& player = ratings.players.at(number_of(id) - 1);
  for (const engine::Variant variant : engine::kVariants)
    ratings.rankings[variant].erase({player.ratings[variant], player.name_key});
  change(player);
  for (const engine::Variant variant : engine::kVariants) {
    if (player.ratings[variant].games() > 0 && !player.is_banned)
      ratings.rankings[variant].insert({player.ratings[variant], player.name_key});
  }
}

/// `games` is 1 for a rating, and -1 for its return.
void credit(Ratings& ratings, const auto& event, int games) {
  for (const Side side : engine::kSides) {
    update(ratings, event.ratings[side].player, [&](Ratings::Player& player) {
      PlayerRating& rating = player.ratings[event.variant];
      rating.elo = event.ratings[side].elo;
      *std::array{&rating.losses, &rating.draws, &rating.wins}.at(half_points(event.result, side)) += games;
      if (games < 0) ++rating.returned;
    });
  }
}

engine::BySide<RatingChange> changed_by(const Ratings& ratings, engine::BySide<PlayerId> players,
                                        engine::Variant variant, engine::BySide<int> changes) {
  engine::BySide<RatingChange> after;
  for (const Side side : engine::kSides) {
    const int before = ratings.of(players[side], variant).elo;
    const int elo = std::clamp(before + changes[side], -kLargestStoredInt, kLargestStoredInt);
    after[side] = {players[side], elo, elo - before};
  }
  return after;
}

}  // namespace

bool Ratings::Rank::operator<(const Rank& other) const {
  return std::tie(other.rating.elo, other.rating.wins, name_key, rating.player) <
         std::tie(rating.elo, rating.wins, other.name_key, other.rating.player);
}

std::vector<PlayerRating> Ratings::leaders(const LeadersQuery& query) const {
  const auto& [page, variant] = query;
  const std::set<Rank>& ranking = rankings[variant];
  std::vector<PlayerRating> leaders;
  auto rank = std::next(ranking.begin(), static_cast<std::ptrdiff_t>(std::min(page.offset, ranking.size())));
  for (; rank != ranking.end() && leaders.size() < page.limit; ++rank) leaders.push_back(rank->rating);
  return leaders;
}

void evolve(Ratings& ratings, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        Ratings::Player& player = ratings.players.emplace_back(Ratings::Player{.name_key = name_key(registered.name)});
        for (const engine::Variant variant : engine::kVariants)
          player.ratings[variant] = {.player = registered.player, .variant = variant};
      },
      [&](const PlayerRenamed& renamed) {
        update(ratings, renamed.player, [&](Ratings::Player& player) { player.name_key = name_key(renamed.name); });
      },
      [&](const PlayerBanned& ban) {
        update(ratings, ban.player, [&](Ratings::Player& player) { player.is_banned = ban.banned; });
      },
      [&](const GameStarted& started) {
        if (!started.terms.rated) return;
        ratings.games_to_rate[started.game] = {{started.seats.attackers.player, started.seats.defenders.player},
                                               started.variant()};
      },
      [&](const GameEnded& ended) {
        if (!ended.can_be_rated()) ratings.games_to_rate.erase(ended.game);
        if (ratings.games_to_rate.contains(ended.game)) ratings.results_to_rate.push_back(ended);
      },
      [&](const GameRated& rated) {
        ratings.games_to_rate.erase(rated.game);
        auto& results = ratings.results_to_rate;
        if (const auto result = std::ranges::find(results, rated.game, &GameEnded::game); result != results.end()) {
          results.erase(result);
        }
        credit(ratings, rated, 1);
      },
      [&](const GameVoided& voided) {
        if (voided.sheet.elo_changes) ratings.results_to_return.emplace(voided.game, voided.sheet);
      },
      [&](const RatingReturned& returned) {
        ratings.results_to_return.erase(returned.game);
        credit(ratings, returned, -1);
      });
}

RatingReturned return_of(const Ratings& ratings, GameId game) {
  const Scoresheet& sheet = ratings.results_to_return.at(game);
  const auto [attackers, defenders] = sheet.elo_changes.value();
  return {game, sheet.outcome.status, changed_by(ratings, sheet.players, sheet.variant, {-attackers, -defenders}),
          sheet.variant};
}

Decision decide(const Ratings& ratings, const RateNextGame& /*command*/) {
  if (!ratings.results_to_return.empty()) return record(return_of(ratings, ratings.results_to_return.begin()->first));
  if (ratings.results_to_rate.empty()) return {};
  const GameEnded& ended = ratings.results_to_rate.front();
  const auto [players, variant] = ratings.games_to_rate.at(ended.game);
  const engine::BySide<int> before{ratings.of(players.attackers, variant).elo,
                                   ratings.of(players.defenders, variant).elo};
  const auto changes = engine::elo_changes(before, ended.outcome.status);
  return record(GameRated{ended.game, ended.outcome.status, changed_by(ratings, players, variant, changes), variant});
}

}  // namespace hnefatafl::events
