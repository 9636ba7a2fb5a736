// A tournament as its readers see it.

#pragma once

#include "engine/match/elo_estimate.h"
#include "events/tournament/tie_breaks.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// A row of the list of tournaments.
struct TournamentSummary {
  TournamentId id{};
  std::optional<PlayerId> creator;
  std::shared_ptr<const TournamentRules> rules;
  TournamentStatus status = TournamentStatus::open;
  std::size_t entrants = 0;
  std::uint64_t games_played = 0;
  std::uint64_t games_total = 0;
  bool is_paused = false;
  bool is_voided = false;
};

TournamentSummary summary_of(const Tournament& tournament);

struct TournamentFilter {
  std::optional<TournamentStatus> status{};
  std::optional<TournamentId> before{};
  std::size_t limit = 0;
  std::optional<TournamentFormat> format{};
  bool only_standing_ladder = false;
  std::optional<engine::Variant> variant{};
};

/// The newest first.
std::vector<TournamentSummary> select(const Tournaments& tournaments, const TournamentFilter& filter);

struct Standings {
  struct Row {
    std::size_t rank = 0;  ///< Shared by those with the same points, or on a ladder the same rating.
    Entrant entrant;
    double points = 0;
    std::optional<engine::EloEstimate> rating;           ///< On a ladder, over House-1.
    std::optional<engine::EloEstimate> against_first{};  ///< In a gauntlet.
    TieBreakScores tie_breaks{};
    std::size_t place = 0;                                  ///< The rank after the tie-breaks.
    std::optional<engine::EloEstimate> against_previous{};  ///< On a ladder: over the player's version before.
  };

  /// As it is scored: a walkover between two who are both absent is a *double forfeit*, which both have lost, and which
  /// is not in their meeting's tally.
  Tournament tournament;
  std::vector<Row> rows;                                   ///< By rank, then rating, then entry.
  std::map<std::uint32_t, std::uint32_t> double_forfeits;  ///< By meeting.
};

/// Fits the ratings, in time that grows with the cube of the entrants.
Standings standings_of(Tournament tournament);

/// The names of who is tested and against whom, as far as they are known.
struct SprtPlayers {
  std::optional<std::string> candidate;
  std::optional<std::string> baseline;
};

SprtPlayers sprt_players_of(const Tournament& tournament, const Accounts& accounts);

}  // namespace hnefatafl::events
