#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/match/sprt.h"
#include "events/game/time_control.h"
#include "events/support/act.h"
#include "events/support/stored_fields.h"

namespace hnefatafl::events {

enum class TournamentFormat : std::uint8_t { round_robin, gauntlet, swiss, ladder };
inline constexpr std::array<std::string_view, 4> kTournamentFormatNames{"round_robin", "gauntlet", "swiss", "ladder"};
constexpr Names names_of(TournamentFormat) { return kTournamentFormatNames; }

enum class TournamentStatus : std::uint8_t { open, running, finished, cancelled };
inline constexpr std::array<std::string_view, 4> kTournamentStatusNames{"open", "running", "finished", "cancelled"};
constexpr Names names_of(TournamentStatus) { return kTournamentStatusNames; }

constexpr bool has_ended(TournamentStatus status) {
  return status == TournamentStatus::finished || status == TournamentStatus::cancelled;
}

inline constexpr std::uint32_t kUsualWithdrawAfter = 3;

struct TournamentRules {
  std::string name{};
  TournamentFormat format = TournamentFormat::round_robin;
  std::optional<std::uint32_t> rounds{};  ///< Of a Swiss.
  std::uint32_t games_per_pair = 2;
  std::uint32_t concurrency = 1;  ///< Games at once for each player.
  TimeControl clock{};

  /// With neither of these, the openings come from the book.
  std::vector<engine::Position> openings{};
  std::optional<std::uint32_t> random_plies{};

  std::uint32_t seed = 0;
  bool rated = false;
  std::vector<std::string> invited{};  ///< Names, which need not have registered yet. With none, anyone may join.
  std::optional<engine::Sprt> sprt{};
  std::optional<std::string> candidate{};  ///< The name of whom the SPRT tests. Without it, the first entrant.

  /// Set if the `tournament` command plays the games on its game runners. It identifies the engines and their limits.
  std::optional<std::string> engines{};

  std::optional<Instant> starts_at{};  ///< From then on, it starts by itself once it has two entrants.

  /// An entrant is withdrawn after so many absences with no move between, or with 0 never. An absence is a loss on time
  /// in a turn that began after the player's last move, and after the absence before. So games that time out together
  /// count once.
  std::optional<std::uint32_t> withdraw_after{};
  engine::Variant variant = engine::kDefaultVariant;  ///< That of its `openings` too.

  bool is_ladder() const { return format == TournamentFormat::ladder; }
  std::uint32_t most_absences() const { return withdraw_after.value_or(is_ladder() ? 0 : kUsualWithdrawAfter); }

  bool operator==(const TournamentRules&) const = default;
};

struct TournamentCreated {
  static constexpr std::string_view kName = "TournamentCreated";

  TournamentId tournament{};
  std::optional<PlayerId> creator{};  ///< Empty for the organiser, and for the `tournament` command.
  TournamentRules rules{};

  static constexpr void each_field(auto& self, auto& field) {
    auto& rules = self.rules;
    field("tournamentId", self.tournament);
    field("creator", self.creator);
    field("name", rules.name);
    field("format", rules.format);
    field("rounds", rules.rounds);
    field("gamesPerPair", rules.games_per_pair);
    field("concurrency", rules.concurrency);
    field("moveTimeoutMs", rules.clock.time);
    field("incrementMs", rules.clock.increment);
    field("openings", rules.openings);
    field("randomPlies", rules.random_plies);
    field("seed", rules.seed);
    field("rated", rules.rated);
    field("invited", rules.invited);
    field("engines", rules.engines);
    field.group("elo0", rules.sprt, [&](auto& sprt) {
      field("elo0", sprt.elo0);
      field("elo1", sprt.elo1);
      field("alpha", sprt.alpha);
      field("beta", sprt.beta);
      if (!is_older(field, 3, "model")) field("model", sprt.model);
    });
    added_field(field, 3, "candidate", rules.candidate);
    added_field(field, 3, "startsAt", rules.starts_at);
    added_field(field, 3, "withdrawAfter", rules.withdraw_after);
    added_variant(field, rules.variant);
    if constexpr (FormatReader<decltype(field)>) {
      for (engine::Position& opening : rules.openings) opening.variant = rules.variant;
    }
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentCreated&) const = default;
};

/// On a ladder, it takes the place of the player's earlier entry.
struct TournamentJoined {
  static constexpr std::string_view kName = "TournamentJoined";

  TournamentId tournament{};
  PlayerId player{};
  std::optional<std::string> version{};  ///< The player's label for the program that plays.

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("player", self.player);
    added_field(field, 3, "version", self.version);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentJoined&) const = default;
};

/// Before the start, the player is simply gone. After it, the player stays in the standings and forfeits the rest.
/// On a ladder, the games under way go on.
struct TournamentLeft {
  static constexpr std::string_view kName = "TournamentLeft";
  enum class Reason : std::uint8_t { asked, silent, banned };

  TournamentId tournament{};
  PlayerId player{};
  Reason reason = Reason::asked;

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("player", self.player);
    field("reason", self.reason);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentLeft&) const = default;
};

inline constexpr std::array<std::string_view, 3> kTournamentLeftReasonNames{"asked", "silent", "banned"};
constexpr Names names_of(TournamentLeft::Reason) { return kTournamentLeftReasonNames; }

struct TournamentStarted {
  static constexpr std::string_view kName = "TournamentStarted";

  TournamentId tournament{};
  std::optional<Act> act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    added_act(field, self.act);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentStarted&) const = default;
};

/// The next round of a Swiss.
struct RoundPaired {
  static constexpr std::string_view kName = "RoundPaired";

  TournamentId tournament{};
  std::vector<PlayerId> players{};  ///< Each two in turn are opponents. One left over has a bye.

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("players", self.players);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const RoundPaired&) const = default;
};

/// The outcome of a tournament's SPRT. One that reaches no verdict ends with its tournament.
struct SprtEnded {
  static constexpr std::string_view kName = "SprtEnded";

  TournamentId tournament{};
  std::optional<engine::Hypothesis> verdict{};
  engine::Pentanomial pairs{};  ///< The sample at its end.

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("result", self.verdict);
    field("pentanomial", self.pairs.counts);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const SprtEnded&) const = default;
};

struct TournamentEnded {
  static constexpr std::string_view kName = "TournamentEnded";

  TournamentId tournament{};
  TournamentStatus status = TournamentStatus::finished;
  std::optional<Act> act{};

  static constexpr void each_field(auto& self, auto& field) {
    field("tournamentId", self.tournament);
    field("status", self.status);
    added_act(field, self.act);
  }

  static StreamId stream() { return Topic::tournaments; }
  bool operator==(const TournamentEnded&) const = default;
};

}  // namespace hnefatafl::events
