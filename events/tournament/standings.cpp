#include "events/tournament/standings.h"

#include <algorithm>
#include <cmath>

#include "engine/match/rating_fit.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {

TournamentSummary summary_of(const Tournament& tournament) {
  return {tournament.id,           tournament.creator,         tournament.rules,
          tournament.status,       tournament.entrants.size(), tournament.games_played,
          tournament.games_total()};
}

std::vector<TournamentSummary> select(const Tournaments& tournaments, const TournamentFilter& filter) {
  std::vector<TournamentSummary> found;
  for (auto each = tournaments.all.rbegin(); each != tournaments.all.rend() && found.size() < filter.limit; ++each) {
    if ((!filter.before || each->id < *filter.before) && (!filter.status || each->status == *filter.status))
      found.push_back(summary_of(*each));
  }
  return found;
}

Standings standings_of(Tournament tournament) {
  std::vector<engine::HeadToHead> results;
  results.reserve(tournament.meetings.size());
  for (const Meeting& meeting : tournament.meetings) results.push_back({meeting.first, meeting.second, meeting.pairs});
  const bool is_swiss = tournament.rules->format == TournamentFormat::swiss;
  const auto ratings = fit_ratings(tournament.entrants.size(), results,
                                   is_swiss ? engine::Pairings::by_results : engine::Pairings::in_advance);

  std::vector<Standings::Row> rows;
  rows.reserve(ratings.size());
  for (const Entrant& entrant : tournament.entrants)
    rows.push_back({0, entrant, tournament.half_points_of(entrant) / 2.0, ratings[rows.size()]});
  if (tournament.rules->format == TournamentFormat::gauntlet) {
    for (const Meeting& meeting : tournament.meetings)
      rows[meeting.second].against_first = estimate_elo(meeting.pairs.for_opponent());
  }
  // Rounded, so that numerical noise in the fit breaks no tie.
  std::ranges::stable_sort(rows, std::greater(), [](const Standings::Row& row) {
    return std::pair(row.points, row.rating ? std::round(row.rating->elo * 10) : 0);
  });
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].rank = i > 0 && rows[i].points == rows[i - 1].points ? rows[i - 1].rank : i + 1;
  return {std::move(tournament), std::move(rows)};
}

SprtPlayers sprt_players_of(const Tournament& tournament, const Accounts& accounts) {
  SprtPlayers players{tournament.rules->candidate, std::nullopt};
  for (const Entrant& entrant : tournament.entrants) {
    const std::string& name = accounts.at(entrant.player).name;
    const bool is_candidate = !players.candidate || name_key(*players.candidate) == name_key(name);
    (is_candidate ? players.candidate : players.baseline) = name;
  }
  return players;
}

}  // namespace hnefatafl::events
