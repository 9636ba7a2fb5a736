#pragma once

#include <optional>
#include <string>

#include "events/support/act.h"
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

/// The key itself is in no event.
struct KeyIssued {
  static constexpr std::string_view kName = "KeyIssued";

  PlayerId player{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("player", self.player);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::accounts; }
  bool operator==(const KeyIssued&) const = default;
};

struct PlayerRenamed {
  static constexpr std::string_view kName = "PlayerRenamed";

  PlayerId player{};
  std::string name;
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("player", self.player);
    field("displayName", self.name);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::accounts; }
  bool operator==(const PlayerRenamed&) const = default;
};

/// A ban, which also takes the player out of the queue, or its lifting.
struct PlayerBanned {
  static constexpr std::string_view kName = "PlayerBanned";

  PlayerId player{};
  bool banned = true;
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("player", self.player);
    field("banned", self.banned);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::accounts; }
  bool operator==(const PlayerBanned&) const = default;
};

/// What players may do without the organiser.
struct Permissions {
  bool may_register = true;
  bool may_rate_tournaments = true;

  bool operator==(const Permissions&) const = default;
};

struct SettingsChanged {
  static constexpr std::string_view kName = "SettingsChanged";

  Permissions permissions{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("openRegistration", self.permissions.may_register);
    field("openRatedTournaments", self.permissions.may_rate_tournaments);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::accounts; }
  bool operator==(const SettingsChanged&) const = default;
};

}  // namespace hnefatafl::events
