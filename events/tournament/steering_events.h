// What the organiser, or a tournament's creator, has done to it.

#pragma once

#include "events/support/act.h"

namespace hnefatafl::events {

/// Its clocks stop, and it takes no step of its own.
struct TournamentPaused {
  static constexpr std::string_view kName = "TournamentPaused";

  TournamentId tournament{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentPaused&) const = default;
};

struct TournamentResumed {
  static constexpr std::string_view kName = "TournamentResumed";

  TournamentId tournament{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentResumed&) const = default;
};

/// In a running tournament, the player gets a meeting with each whom the format sets against it.
struct EntrantAdded {
  static constexpr std::string_view kName = "EntrantAdded";

  TournamentId tournament{};
  PlayerId player{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("player", self.player);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const EntrantAdded&) const = default;
};

/// As `TournamentLeft`, but the player cannot join again.
struct EntrantRemoved {
  static constexpr std::string_view kName = "EntrantRemoved";

  TournamentId tournament{};
  PlayerId player{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("player", self.player);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const EntrantRemoved&) const = default;
};

/// Each game that the entrant has forfeited is then voided, and played again.
struct EntrantReinstated {
  static constexpr std::string_view kName = "EntrantReinstated";

  TournamentId tournament{};
  PlayerId player{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("player", self.player);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const EntrantReinstated&) const = default;
};

/// A finished tournament is running again, for the repair that comes next.
struct TournamentReopened {
  static constexpr std::string_view kName = "TournamentReopened";

  TournamentId tournament{};

  static constexpr void each_field(auto& self, auto& field) { field("tournamentId", self.tournament); }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentReopened&) const = default;
};

/// It is over by then. Each of its games is then voided.
struct TournamentVoided {
  static constexpr std::string_view kName = "TournamentVoided";

  TournamentId tournament{};
  Act act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    Act::each_field(self.act, field);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentVoided&) const = default;
};

}  // namespace hnefatafl::events
