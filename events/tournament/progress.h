// What a running tournament does by itself.

#pragma once

#include "events/tournament/commands.h"

namespace hnefatafl::events {

/// Bounds how long one append locks the log, and how much its followers have to read before the next move.
inline constexpr std::size_t kMostEventsInAStep = 64;

/// Takes the next step: records an SPRT's verdict, withdraws an absent player, starts games, pairs a
/// round or ends. Repeat it until it gives no event. A ladder's games come from its `LadderPairer`.
struct AdvanceTournament {
  TournamentId tournament{};
  std::uint32_t most_active = kMostGamesAtOnce;
  std::size_t undecided_pairs = 0;  ///< An optimisation: so many pairs are known to give no SPRT verdict.
};

Decision decide(const Tournaments& tournaments, const AdvanceTournament& command);

/// From one of the tournaments that have such entrants.
struct WithdrawBanned {};

Decision decide(const Tournaments& tournaments, const WithdrawBanned& command);

/// For a tournament whose `starts_at` has come.
struct StartOnTime {
  TournamentId tournament{};
};

Decision decide(const Tournaments& tournaments, const StartOnTime& command);

/// The next round of a Swiss, by points. A bye goes to the lowest-ranked of those with the fewest byes.
RoundPaired pair_round(const Tournament& tournament);

/// Whether it takes no step for now: it is paused, or games of it are still to be voided.
bool is_on_hold(const Tournaments& tournaments, TournamentId id);

/// Whether every meeting so far is over.
bool is_between_rounds(const Tournament& tournament);

/// Whether it has no game under way and none to come.
bool is_played_out(const Tournament& tournament);

}  // namespace hnefatafl::events
