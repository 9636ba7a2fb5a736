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

void credit_both(Ratings& ratings, const Recorded& recorded) {
  const Event& event = recorded.event;
  ratings.latest_change = std::max(ratings.latest_change, recorded.time);
  for (const Side side : engine::kSides) {
    update(ratings, (*rating_changes_in(event))[side].player,
           [&](Ratings::Player& player) { credit(player.ratings[rated_variant_in(event)], event, side); });
  }
}

/// Cuts a page from the players that it is offered in order, among those that a search finds.
class LeadersPage {
 public:
  explicit LeadersPage(const LeadersSearch& search) : search_(search) {}

  bool is_full() const { return leaders_.size() == search_.among.page.limit; }
  bool finds(const std::string& key) const { return key.find(search_.part_of_key) != std::string::npos; }

  void add(const Leader& leader) {
    if (found_++ >= search_.among.page.offset && !is_full()) leaders_.push_back(leader);
  }

  void add_ranking(const auto& ranking) {
    std::size_t rank = 0;
    for (auto each = ranking.begin(); each != ranking.end() && !is_full(); ++each) {
      ++rank;
      if (finds(each->name_key)) add({rank, each->rating});
    }
  }

  std::vector<Leader> finish() && { return std::move(leaders_); }

 private:
  const LeadersSearch& search_;
  std::size_t found_ = 0;
  std::vector<Leader> leaders_;
};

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

std::vector<Leader> Ratings::find_leaders(const LeadersSearch& search) const {
  LeadersPage page(search);
  page.add_ranking(rankings[search.among.variant]);
  for (auto player = players.begin(); player != players.end() && !page.is_full(); ++player) {
    const PlayerRating& rating = player->ratings[search.among.variant];
    if (rating.games() == 0 && !player->is_banned && page.finds(player->name_key)) page.add({0, rating});
  }
  return std::move(page).finish();
}

std::vector<Leader> leaders_in(const std::vector<Ratings::Rank>& ranking, const LeadersSearch& search) {
  LeadersPage page(search);
  page.add_ranking(ranking);
  return std::move(page).finish();
}

void credit(PlayerRating& rating, const Event& event, Side side) {
  const auto* returned = std::get_if<RatingReturned>(&event);
  const engine::Status result = returned != nullptr ? returned->result : std::get<GameRated>(event).result;
  int& games = *std::array{&rating.losses, &rating.draws, &rating.wins}.at(half_points(result, side));
  games += returned != nullptr ? -1 : 1;
  if (returned != nullptr) ++rating.returned;
  rating.elo = (*rating_changes_in(event))[side].elo;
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
        credit_both(ratings, recorded);
      },
      [&](const GameVoided& voided) {
        if (voided.sheet.elo_changes) ratings.results_to_return.emplace(voided.game, voided.sheet);
      },
      [&](const RatingReturned& returned) {
        ratings.results_to_return.erase(returned.game);
        credit_both(ratings, recorded);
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
