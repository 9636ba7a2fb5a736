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

struct TournamentOrigin {
  static constexpr std::string_view kName = "tournament";
  static constexpr Topic kTopic = Topic::tournaments;

  TournamentId tournament{};
  bool on_runner = false;  ///< A game runner of the `tournament` command plays it, times it and reports it whole.
  std::optional<GameId> replay_of{};  ///< The voided game whose place it takes.

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("atTable", self.on_runner);
    added_field(field, 3, "replayOf", self.replay_of);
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

/// The journal stores an origin as its index here, so add new ones only at the end.
using GameOrigin = std::variant<QueueOrigin, TournamentOrigin, RecordOrigin>;

inline bool is_from_queue(const GameOrigin& origin) { return std::holds_alternative<QueueOrigin>(origin); }

inline std::optional<TournamentId> tournament_of(const GameOrigin& origin) {
  const auto* from = std::get_if<TournamentOrigin>(&origin);
  return from != nullptr ? std::optional(from->tournament) : std::nullopt;
}

inline std::optional<GameId> replay_of(const GameOrigin& origin) {
  const auto* from = std::get_if<TournamentOrigin>(&origin);
  return from != nullptr ? from->replay_of : std::nullopt;
}

}  // namespace hnefatafl::events
