#pragma once

#include <cstddef>
#include <deque>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/match/elo.h"
#include "events/log/event_types.h"
#include "events/support/decision.h"

namespace hnefatafl::events {

struct PlayerRating {
  PlayerId player{};
  int elo = engine::kStartingElo;
  int wins = 0;
  int losses = 0;
  int draws = 0;

  std::uint32_t games() const { return static_cast<std::uint32_t>(wins + losses + draws); }

  bool operator==(const PlayerRating&) const = default;
};

struct Page {
  std::size_t offset = 0;
  std::size_t limit = 0;
};

struct Ratings {
  static constexpr EventTypes kFolds =
      EventTypes::of<PlayerRegistered, PlayerRenamed, PlayerBanned, GameStarted, GameEnded, GameRated>();

  struct Player {
    PlayerRating rating;
    std::string name_key;
    bool is_banned = false;
  };

  /// Sorts by Elo, then wins, then name.
  struct Rank {
    PlayerRating rating;
    std::string name_key;

    bool operator<(const Rank& other) const;
  };

  std::vector<Player> players;
  std::set<Rank> ranking;  ///< Those with a rated game and no ban.
  std::unordered_map<GameId, engine::BySide<PlayerId>> games_to_rate;
  std::deque<GameEnded> results_to_rate;

  const Player& at(PlayerId player) const { return players.at(number_of(player) - 1); }
  std::vector<PlayerRating> leaders(Page page) const;
};

void evolve(Ratings& ratings, const Recorded& recorded);

/// Rates the oldest finished game that has no rating yet.
struct RateNextGame {};

Decision decide(const Ratings& ratings, const RateNextGame& command);

}  // namespace hnefatafl::events
