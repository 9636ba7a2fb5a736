// Where a game came from.

#pragma once

#include <optional>
#include <variant>

#include "events/support/stored_fields.h"

namespace hnefatafl::events {

/// The matchmaker paired two players, or a player and the house.
struct QueueOrigin {
  static constexpr std::string_view kName = "queue";
  static constexpr Topic kTopic = Topic::queue;

  static constexpr void each_field(auto& /*self*/, auto& /*field*/) {}

  bool operator==(const QueueOrigin&) const = default;
};

/// A game's place in its tournament's schedule. Both count from 0. Games 0 and 1 are the meeting's first pair.
struct Slot {
  std::uint32_t meeting = 0;
  std::uint32_t game = 0;

  std::uint32_t pair() const { return game / 2; }
  bool operator==(const Slot&) const = default;
};

struct TournamentOrigin {
  static constexpr std::string_view kName = "tournament";
  static constexpr Topic kTopic = Topic::tournaments;

  TournamentId tournament{};
  bool on_runner = false;  ///< A game runner of the `tournament` command plays it, times it and reports it whole.
  std::optional<GameId> replay_of{};  ///< The voided game whose place it takes.
  std::optional<Slot> ladder_slot{};  ///< A ladder has no schedule from which that would follow.

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("atTable", self.on_runner);
    added_field(field, 3, "replayOf", self.replay_of);
    if (is_older(field, 3, "meeting")) return;
    field.group("meeting", self.ladder_slot, [&](auto& slot) {
      field("meeting", slot.meeting);
      field("meetingGame", slot.game);
    });
  }

  bool operator==(const TournamentOrigin&) const = default;
};

/// It was played elsewhere, and read from an OpenTafl record. No server starts such a game.
struct RecordOrigin {
  static constexpr std::string_view kName = "record";
  static constexpr Topic kTopic = Topic::queue;

  static constexpr void each_field(auto& /*self*/, auto& /*field*/) {}

  bool operator==(const RecordOrigin&) const = default;
};

/// A player has accepted another's challenge.
struct ChallengeOrigin {
  static constexpr std::string_view kName = "challenge";
  static constexpr Topic kTopic = Topic::challenges;

  ChallengeId challenge{};

  static constexpr void each_field(auto& self, auto& field) { field("challengeId", self.challenge); }

  bool operator==(const ChallengeOrigin&) const = default;
};

/// The journal stores an origin as its index here, so add new ones only at the end.
using GameOrigin = std::variant<QueueOrigin, TournamentOrigin, RecordOrigin, ChallengeOrigin>;

inline bool is_from_queue(const GameOrigin& origin) { return std::holds_alternative<QueueOrigin>(origin); }

inline std::optional<TournamentId> tournament_of(const GameOrigin& origin) {
  const auto* from = std::get_if<TournamentOrigin>(&origin);
  return from != nullptr ? std::optional(from->tournament) : std::nullopt;
}

inline std::optional<Slot> ladder_slot_of(const GameOrigin& origin) {
  const auto* from = std::get_if<TournamentOrigin>(&origin);
  return from != nullptr ? from->ladder_slot : std::nullopt;
}

inline std::optional<ChallengeId> challenge_of(const GameOrigin& origin) {
  const auto* from = std::get_if<ChallengeOrigin>(&origin);
  return from != nullptr ? std::optional(from->challenge) : std::nullopt;
}

inline std::optional<GameId> replay_of(const GameOrigin& origin) {
  const auto* from = std::get_if<TournamentOrigin>(&origin);
  return from != nullptr ? from->replay_of : std::nullopt;
}

}  // namespace hnefatafl::events
