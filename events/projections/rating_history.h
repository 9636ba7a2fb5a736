#pragma once

#include <vector>

#include "events/ratings/ratings.h"

namespace hnefatafl::events {

struct RatingPoint {
  GameId game{};
  int elo = 0;
  int change = 0;
  Instant time;
  bool is_return = false;

  /// Requires an event that changes ratings.
  static RatingPoint of(const Recorded& recorded, engine::Side side) {
    const RatingChange& rating = (*rating_changes_in(recorded.event))[side];
    return {game_of(recorded.event).value(), rating.elo, rating.change, recorded.time,
            std::holds_alternative<RatingReturned>(recorded.event)};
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

/// A projection of each player's ratings since the log's snapshot. The archive has the earlier ones.
class RatingHistory {
 public:
  explicit RatingHistory(const Ratings& at_snapshot);

  void add(const Recorded& recorded);
  void forget_up_to(Seq seq);

  /// Gives those that it holds, the newest first, and leaves the rest in `wanted`.
  std::vector<RatingPoint> take(RatedGames& wanted) const;

 private:
  struct Series {
    std::uint32_t archived = 0;
    std::vector<std::pair<Seq, RatingPoint>> points{};
  };

  std::vector<engine::ByVariant<Series>> players_;
};

}  // namespace hnefatafl::events
