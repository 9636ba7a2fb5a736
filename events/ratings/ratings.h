#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/match/elo.h"
#include "events/log/event_types.h"
#include "events/support/decision.h"

namespace hnefatafl::events {

/// A player's record in one variant.
struct PlayerRating {
  PlayerId player{};
  int elo = engine::kStartingElo;
  int wins = 0;
  int losses = 0;
  int draws = 0;
  int returned = 0;  ///< Rated games that have been voided, and are in none of those.
  engine::Variant variant = engine::kDefaultVariant;

  std::uint32_t games() const { return static_cast<std::uint32_t>(wins + losses + draws); }

  /// How often the rating has been set.
  std::uint32_t changes() const { return static_cast<std::uint32_t>(wins + losses + draws + 2 * returned); }

  bool operator==(const PlayerRating&) const = default;
};

struct Page {
  std::size_t offset = 0;
  std::size_t limit = 0;
};

struct RatingQuery {
  PlayerId player{};
  engine::Variant variant = engine::kDefaultVariant;
};

struct LeadersQuery {
  Page page{};
  engine::Variant variant = engine::kDefaultVariant;
};

struct LeadersSearch {
  LeadersQuery among{};
  std::string part_of_key{};  ///< Of a `name_key`. If it is empty, all are found.
};

/// A row of the leaderboard.
struct Leader {
  std::size_t rank = 0;  ///< From 1, or 0 for a player without a rated game.
  PlayerRating rating;

  bool operator==(const Leader&) const = default;
};

struct Ratings {
  static constexpr EventTypes kFolds = EventTypes::of<PlayerRegistered, PlayerRenamed, PlayerBanned, GameStarted,
                                                      GameEnded, GameRated, GameVoided, RatingReturned>();

  struct Player {
    engine::ByVariant<PlayerRating> ratings{};
    std::string name_key{};
    bool is_banned = false;
  };

  /// Sorts by Elo, then wins, then name.
  struct Rank {
    PlayerRating rating;
    std::string name_key;

    bool operator<(const Rank& other) const;
  };

  struct GameToRate {
    engine::BySide<PlayerId> players;
    engine::Variant variant = engine::kDefaultVariant;
  };

  std::vector<Player> players;
  engine::ByVariant<std::set<Rank>> rankings;  ///< Those with a rated game and no ban.
  std::unordered_map<GameId, GameToRate> games_to_rate;
  std::deque<GameEnded> results_to_rate;
  std::map<GameId, Scoresheet> results_to_return;
  Instant latest_change{};  ///< The latest time of any event that has changed a rating.

  const PlayerRating& of(PlayerId player, engine::Variant variant) const {
    return players.at(number_of(player) - 1).ratings[variant];
  }
  bool is_settled() const { return results_to_rate.empty() && results_to_return.empty(); }
  std::vector<PlayerRating> leaders(const LeadersQuery& query) const;

  /// It also finds the players without a rated game. They come last, in the order of their ids.
  std::vector<Leader> find_leaders(const LeadersSearch& search) const;
};

void evolve(Ratings& ratings, const Recorded& recorded);

/// Requires an event that changes ratings, and the rating of that side's player.
void credit(PlayerRating& rating, const Event& event, engine::Side side);

/// A page of a ranking, which is in order.
std::vector<Leader> leaders_in(const std::vector<Ratings::Rank>& ranking, const LeadersSearch& search);

/// Returns the rating of a voided game, or else rates the oldest finished game that has no rating yet.
struct RateNextGame {};

/// Requires that the game is among the `results_to_return`.
RatingReturned return_of(const Ratings& ratings, GameId game);

Decision decide(const Ratings& ratings, const RateNextGame& command);

}  // namespace hnefatafl::events
