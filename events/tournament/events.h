#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/match/sprt.h"
#include "engine/rules/position.h"
#include "events/game/time_control.h"

namespace hnefatafl::events {

enum class TournamentFormat : std::uint8_t { round_robin, gauntlet, swiss };
enum class TournamentStatus : std::uint8_t { open, running, finished, cancelled };

inline constexpr std::array<std::string_view, 3> kTournamentFormatNames{"round_robin", "gauntlet", "swiss"};
inline constexpr std::array<std::string_view, 4> kTournamentStatusNames{"open", "running", "finished", "cancelled"};

constexpr std::string_view name_of(TournamentFormat format) {
  return kTournamentFormatNames.at(static_cast<std::size_t>(format));
}

constexpr std::string_view name_of(TournamentStatus status) {
  return kTournamentStatusNames.at(static_cast<std::size_t>(status));
}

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

  /// Set if the `tournament` command has the games played at its tables. It stands for the engines and their limits.
  std::optional<std::string> engines{};

  bool operator==(const TournamentRules&) const = default;
};

struct TournamentCreated {
  TournamentId tournament{};
  std::optional<PlayerId> creator{};  ///< The `tournament` command is nobody.
  TournamentRules rules{};

  bool operator==(const TournamentCreated&) const = default;
};

struct TournamentJoined {
  TournamentId tournament{};
  PlayerId player{};

  bool operator==(const TournamentJoined&) const = default;
};

/// Before the start, the player is simply gone. After it, the player stays in the standings and forfeits the rest.
struct TournamentLeft {
  enum class Reason : std::uint8_t { asked, silent };

  TournamentId tournament{};
  PlayerId player{};
  Reason reason = Reason::asked;

  bool operator==(const TournamentLeft&) const = default;
};

inline constexpr std::array<std::string_view, 2> kTournamentLeftReasonNames{"asked", "silent"};

struct TournamentStarted {
  TournamentId tournament{};

  bool operator==(const TournamentStarted&) const = default;
};

/// The next round of a Swiss.
struct RoundPaired {
  TournamentId tournament{};
  std::vector<PlayerId> players{};  ///< Each two in turn are opponents. One left over has a bye.

  bool operator==(const RoundPaired&) const = default;
};

struct TournamentEnded {
  TournamentId tournament{};
  TournamentStatus status = TournamentStatus::finished;

  bool operator==(const TournamentEnded&) const = default;
};

}  // namespace hnefatafl::events
