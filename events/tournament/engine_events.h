// What a run of the `tournament` command records of its engines, and of the machines that play.

#pragma once

#include <string>
#include <vector>

#include "events/game/side_clock.h"
#include "events/support/stored_fields.h"

namespace hnefatafl::events {

/// The most options of an engine, and the most characters of each, of an `id name` and of a host's name.
inline constexpr std::size_t kMostEngineOptions = 100;
inline constexpr std::size_t kLongestEngineText = 1000;

/// How an entrant is to be run.
struct EngineDeclared {
  static constexpr std::string_view kName = "EngineDeclared";

  TournamentId tournament{};
  PlayerId player{};
  std::optional<std::string> id_name{};  ///< Unknown if the engine does not start on the coordinator's machine.
  std::vector<std::string> options{};    ///< Each as NAME=VALUE.
  std::optional<std::uint32_t> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<Millis> move_time{};
  SideClock clock{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("player", self.player);
    field("idName", self.id_name);
    field("options", self.options);
    field("depth", self.depth);
    field("nodes", self.nodes);
    field("moveTimeMs", self.move_time);
    SideClock::each_field(self.clock, field, {"moveTimeoutMs", "incrementMs", "periodMoves", "marginMs"});
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const EngineDeclared&) const = default;
};

/// A process has come to play games: a remote worker, or the `tournament` command itself on each of its runs.
struct WorkerJoined {
  static constexpr std::string_view kName = "WorkerJoined";

  TournamentId tournament{};
  std::uint32_t worker = 0;  ///< From 1 in each tournament.
  std::string host{};
  std::uint32_t concurrency = 0;
  std::vector<std::string> id_names{};     ///< Of its engines, in the order of the entrants.
  std::vector<std::string> own_options{};  ///< Those that are not the tournament's, each as ENGINE: NAME=VALUE.

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("worker", self.worker);
    field("host", self.host);
    field("concurrency", self.concurrency);
    field("idNames", self.id_names);
    field("ownOptions", self.own_options);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const WorkerJoined&) const = default;
};

}  // namespace hnefatafl::events
