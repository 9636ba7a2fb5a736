#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "events/log/event_types.h"
#include "events/support/decision.h"

namespace hnefatafl::events {

inline constexpr std::size_t kLongestName = 32;

/// A limit of the stored formats, in bytes. An OpenTafl record names its players freely, and normalising a name takes
/// time that grows faster than its length.
inline constexpr std::size_t kLongestStoredName = 1024;

/// The house is the server's own bots, one for each level of strength.
inline constexpr int kHouseLevels = 5;
inline constexpr int kDefaultHouseLevel = 2;

std::string house_name(int level);

inline Refusal unknown_key() {
  return {Refusal::Code::unauthorized, "This server knows no such key. Register gives a new one."};
}

struct Accounts {
  static constexpr EventTypes kFolds = EventTypes::of<PlayerRegistered, PlayerRenamed, PlayerBanned, SettingsChanged>();

  struct Renaming {
    Seq seq = 0;
    PlayerId player{};
  };

  std::vector<PlayerRegistered> players;  ///< With their latest names.
  std::unordered_map<std::string, PlayerId> by_name_key;
  /// Names whose key is an earlier name's. A log has such only if the Unicode tables have changed since it was written.
  std::map<std::string, PlayerId, std::less<>> lookalikes;
  std::unordered_map<std::string, std::vector<Renaming>> by_former_key;  ///< In order.
  std::map<PlayerId, Act> bans;
  Permissions permissions;

  const PlayerRegistered& at(PlayerId player) const { return players.at(number_of(player) - 1); }

  /// `find` matches by `name_key`, and `find_exactly` byte for byte.
  std::optional<PlayerId> find(std::string_view name) const;
  std::optional<PlayerId> find_exactly(std::string_view name) const;

  /// Those who have had the name taken from them.
  std::span<const Renaming> renamed_from(std::string_view name) const;
};

void evolve(Accounts& accounts, const Recorded& recorded);

/// Puts the latest names in place of those that the event spells out, so that no reader sees a former one. A player
/// who is named by id needs none of this.
void use_latest_names(Recorded& recorded, const Accounts& latest);

Refusal no_such_player(std::string_view name);

/// Why the player's key is refused, if it is.
std::optional<Refusal> check_not_banned(const Accounts& accounts, PlayerId player);

/// Why the player, or with none a new one, cannot have the name. It is as typed.
std::optional<Refusal> check_name(const Accounts& accounts, std::string_view typed,
                                  std::optional<PlayerId> player = {});

/// For the operator, such as `"Ragnar" (player 6)`.
std::string name_in_log(const Accounts& accounts, PlayerId player);

/// Registers a bot for each level that has none. If a player has the level's name already, the bot gets a longer one.
struct OpenHouse {};

struct Register {
  std::string name;
  PlayerKind kind = PlayerKind::ai;
  std::optional<std::string> chosen_key{};  ///< No part of the decision, since keys stay out of the log.
  bool by_organiser = false;                ///< Then it may be closed, and the name a former one.
};

Decision decide(const Accounts& accounts, const OpenHouse& command);
Decision decide(const Accounts& accounts, const Register& command);

}  // namespace hnefatafl::events
