#pragma once

#include "events/support/stored_fields.h"

namespace hnefatafl::events {

struct RatingChange {
  PlayerId player{};
  int elo = 0;  ///< After the change.
  int change = 0;

  bool operator==(const RatingChange&) const = default;
};

constexpr void each_rating_field(auto& self, auto& field) {
  field("gameId", self.game);
  field("status", self.result);
  field("attackers", self.ratings.attackers.player);
  field("attackersElo", self.ratings.attackers.elo);
  field("attackersEloChange", self.ratings.attackers.change);
  field("defenders", self.ratings.defenders.player);
  field("defendersElo", self.ratings.defenders.elo);
  field("defendersEloChange", self.ratings.defenders.change);
  added_variant(field, self.variant);
}

struct GameRated {
  static constexpr std::string_view kName = "GameRated";

  GameId game{};
  engine::Status result = engine::Status::draw;
  engine::BySide<RatingChange> ratings;
  engine::Variant variant = engine::kDefaultVariant;

  static constexpr void each_field(auto& self, auto& field) { each_rating_field(self, field); }

  static StreamId stream() { return Topic::ratings; }
  bool operator==(const GameRated&) const = default;
};

/// Takes back the `GameRated` of a voided game. The games since then stay rated as they were.
struct RatingReturned {
  static constexpr std::string_view kName = "RatingReturned";

  GameId game{};
  engine::Status result = engine::Status::draw;
  engine::BySide<RatingChange> ratings;
  engine::Variant variant = engine::kDefaultVariant;

  static constexpr void each_field(auto& self, auto& field) { each_rating_field(self, field); }

  static StreamId stream() { return Topic::ratings; }
  bool operator==(const RatingReturned&) const = default;
};

}  // namespace hnefatafl::events
