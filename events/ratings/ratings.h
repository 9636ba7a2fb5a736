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

  const PlayerRating& of(PlayerId player, engine::Variant variant) const {
    return players.at(number_of(player) - 1).ratings[variant];
  }
  bool is_settled() const { return results_to_rate.empty() && results_to_return.empty(); }
  std::vector<PlayerRating> leaders(const LeadersQuery& query) const;
};

void evolve(Ratings& ratings, const Recorded& recorded);

/// Returns the rating of a voided game, or else rates the oldest finished game that has no rating yet.
struct RateNextGame {};

/// Requires that the game is among the `results_to_return`.
RatingReturned return_of(const Ratings& ratings, GameId game);

Decision decide(const Ratings& ratings, const RateNextGame& command);

}  // namespace hnefatafl::events
