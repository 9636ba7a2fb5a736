#pragma once

#include <unordered_map>
#include <vector>

#include "events/log/snapshot.h"
#include "events/ratings/ratings.h"

namespace hnefatafl::events {

/// A place in the log. A question gives only one of the two.
struct Moment {
  Seq seq = kHighestSeq;
  Instant time = Instant::max();

  bool is_by(Moment limit) const { return seq <= limit.seq && time <= limit.time; }
  bool operator==(const Moment&) const = default;
};

struct RatingPoint {
  GameId game{};
  int elo = 0;
  int change = 0;
  Instant time;
  bool is_return = false;

  // The record after it.
  int wins = 0;
  int losses = 0;
  int draws = 0;

  /// Its time is `Ratings::latest_change`, so a player's moments are in order even if the log's times are not.
  Moment moment{};

  /// Requires an event that changes ratings. The last two are as of just after it.
  static RatingPoint of(const Recorded& recorded, engine::Side side, const PlayerRating& rating, Instant latest_change);

  /// Without the count of its returns.
  PlayerRating rating_of(PlayerId player, engine::Variant variant) const {
    return {.player = player, .elo = elo, .wins = wins, .losses = losses, .draws = draws, .variant = variant};
  }

  bool operator==(const RatingPoint&) const = default;
};

/// Some of the changes to a player's rating in one variant, which are numbered from 1: those with `after < number <=
/// up_to`.
struct RatedGames {
  PlayerId player{};
  engine::Variant variant = engine::kDefaultVariant;
  std::uint32_t after = 0;
  std::uint32_t up_to = 0;

  /// A page of all the player's, counted from the newest.
  static RatedGames on(Page page, const PlayerRating& rating);

  bool empty() const { return after >= up_to; }
};

/// The ratings of some players at a past moment.
struct PastRatings {
  std::vector<PlayerRating> found;
  std::vector<RatedGames> archived;  ///< The other players' ratings are the last of these by that moment, if any.
};

/// A projection of each player's ratings since the log's snapshot, and of all bans. The archive has the earlier
/// ratings.
class RatingHistory {
 public:
  explicit RatingHistory(const Snapshot& snapshot);

  void add(const Recorded& recorded);
  void forget_up_to(Seq seq);

  /// Gives those that it holds, the newest first, and leaves the rest in `wanted`.
  std::vector<RatingPoint> take(RatedGames& wanted) const;

  /// Of a page of the players, in the order of their ids. It leaves out those who were banned then.
  PastRatings at(Moment moment, engine::Variant variant, Page players) const;

  Instant latest_change() const { return latest_change_; }

  /// Of the last ban or renaming, which may change the leaderboard of any moment.
  Seq last_moderation() const { return last_moderation_; }

 private:
  struct Series {
    PlayerRating latest{};
    std::vector<RatingPoint> points{};

    std::uint32_t archived() const { return latest.changes() - static_cast<std::uint32_t>(points.size()); }
  };

  struct Ban {
    Moment moment;
    bool banned = false;
  };

  void add_moderation(const Recorded& recorded);
  bool was_banned(PlayerId player, Moment moment) const;

  std::vector<engine::ByVariant<Series>> players_;
  std::unordered_map<PlayerId, std::vector<Ban>> bans_;
  Instant latest_change_;
  Seq last_moderation_ = 0;
};

}  // namespace hnefatafl::events
