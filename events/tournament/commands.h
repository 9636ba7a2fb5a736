// What players and organisers can do to a tournament.

#pragma once

#include "events/support/decision.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

inline constexpr std::size_t kLongestTournamentName = 100;
inline constexpr std::size_t kLongestVersion = 64;
inline constexpr std::uint32_t kMostEntrants = 512;
inline constexpr std::uint32_t kMostTournamentGames = 1'000'000;
inline constexpr std::uint32_t kMostGamesAtOnce = 20'000;
inline constexpr std::size_t kMostInvited = 1000;
inline constexpr std::uint32_t kMostRounds = 100;
inline constexpr std::uint32_t kMostRandomPlies = 40;
inline constexpr std::uint32_t kHighestWithdrawAfter = 1000;
inline constexpr std::size_t kMostOpenings = 10'000;  ///< So many fit on one line of an export.

/// Why no tournament can have these rules, if so. It names them as the API does.
std::optional<std::string> fault_in_rules(const TournamentRules& rules);

/// Why the tournament cannot have that many entrants, if so.
std::optional<std::string> fault_in_size(std::size_t players, const TournamentRules& rules);

struct CreateTournament {
  std::optional<PlayerId> creator{};
  TournamentRules rules{};
  std::vector<int> house_levels{};

  /// The entrants of a tournament on game runners, which starts at once. Their `tournament` is filled in.
  std::vector<EngineDeclared> engines{};

  bool is_standing_ladder = false;  ///< Then there is nothing to do if the server has one of that variant.
};

struct ChangeTournament {
  enum class Action { join, leave, start, cancel };

  Action action = Action::join;
  TournamentId tournament{};
  std::optional<PlayerId> player{};  ///< Empty for the organiser, who cannot join or leave.
  std::optional<std::string> reason{};

  /// The label of one who joins. One who leaves with another than the present one stays.
  std::optional<std::string> version{};
  engine::Variant variant = engine::kDefaultVariant;  ///< What one who joins expects to play.
};

Refusal no_such_tournament(TournamentId id);
Decision refuse_state(const Tournament& tournament);

/// Why the act is not allowed on that tournament, if so.
std::optional<Refusal> check_authority(const Tournament& tournament, const Act& act);

/// Why the tournament has no room for the player, if so.
std::optional<Refusal> check_room(const Tournaments& all, const Tournament& tournament, PlayerId player,
                                  const std::optional<std::string>& version = {});

/// An SPRT that is still running ends with it, and has no verdict.
Decision end_tournament(const Tournament& tournament, TournamentStatus status, std::optional<Act> act = {});

Decision decide(const Tournaments& tournaments, const CreateTournament& command);
Decision decide(const Tournaments& tournaments, const ChangeTournament& command);

}  // namespace hnefatafl::events
