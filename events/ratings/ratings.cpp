#include "events/ratings/ratings.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using engine::Side;

void credit(Ratings& ratings, const GameRated& rated, Side side) {
  const RatingChange& change = rated.ratings[side];
  Ratings::Player& player = ratings.players.at(number_of(change.player) - 1);
  PlayerRating& rating = player.rating;
  ratings.ranking.erase({rating, player.name_key});
  rating.elo = change.elo;
  if (rated.result == engine::Status::draw) {
    ++rating.draws;
  } else {
    ++(rated.result == engine::win_for(side) ? rating.wins : rating.losses);
  }
  ratings.ranking.insert({rating, player.name_key});
}

}  // namespace

bool Ratings::Rank::operator<(const Rank& other) const {
  return std::tie(other.rating.elo, other.rating.wins, name_key, rating.player) <
         std::tie(rating.elo, rating.wins, other.name_key, other.rating.player);
}

std::vector<PlayerRating> Ratings::leaders(Page page) const {
  std::vector<PlayerRating> leaders;
  auto rank = std::next(ranking.begin(), static_cast<std::ptrdiff_t>(std::min(page.offset, ranking.size())));
  for (; rank != ranking.end() && leaders.size() < page.limit; ++rank) leaders.push_back(rank->rating);
  return leaders;
}

void evolve(Ratings& ratings, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        ratings.players.push_back({PlayerRating{registered.player}, name_key(registered.name)});
      },
      [&](const GameStarted& started) {
        if (!started.terms.rated) return;
        ratings.games_to_rate[started.game] = {started.seats.attackers.player, started.seats.defenders.player};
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
        for (const Side side : engine::kSides) credit(ratings, rated, side);
      });
}

Decision decide(const Ratings& ratings, const RateNextGame& /*command*/) {
  if (ratings.results_to_rate.empty()) return {};
  const GameEnded& ended = ratings.results_to_rate.front();
  const auto players = ratings.games_to_rate.at(ended.game);
  const engine::BySide<int> before{ratings.at(players.attackers).rating.elo, ratings.at(players.defenders).rating.elo};
  const auto changes = engine::elo_changes(before, ended.outcome.status);
  GameRated rated{ended.game, ended.outcome.status, {}};
  for (const Side side : engine::kSides) {
    const int elo = std::clamp(before[side] + changes[side], -kLargestStoredInt, kLargestStoredInt);
    rated.ratings[side] = {players[side], elo, elo - before[side]};
  }
  return record(rated);
}

}  // namespace hnefatafl::events
