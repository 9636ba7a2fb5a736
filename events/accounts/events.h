#pragma once

#include <optional>
#include <string>

#include "events/support/stored_fields.h"

namespace hnefatafl::events {

enum class PlayerKind : std::uint8_t { ai, human };
inline constexpr std::array<std::string_view, 2> kPlayerKindNames{"ai", "human"};
constexpr Names names_of(PlayerKind) { return kPlayerKindNames; }

struct PlayerRegistered {
  static constexpr std::string_view kName = "PlayerRegistered";

  PlayerId player{};
  std::string name;
  PlayerKind kind = PlayerKind::ai;
  std::optional<int> house_level{};  ///< Set for one of the house's bots.

  static constexpr void each_field(auto& self, auto& field) {
    field.own_id("playerId", self.player);
    field("player", self.name);
    field("kind", self.kind);
    field("houseLevel", self.house_level);
  }

  static StreamId stream() { return Topic::accounts; }
  bool operator==(const PlayerRegistered&) const = default;
};

}  // namespace hnefatafl::events
