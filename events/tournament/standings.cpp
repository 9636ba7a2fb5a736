#include "events/tournament/standings.h"

#include <algorithm>
#include <cmath>

#include "engine/match/rating_fit.h"
#include "events/ladder/entries.h"
#include "events/ladder/scale.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

bool is_no_show(const Entrant& entrant) { return entrant.timeouts > 0 && entrant.conduct.moves == 0; }

void make_losses(Tally& results, std::uint32_t wins, std::uint32_t draws) {
  results = {results.wins - wins, results.losses + wins + draws, results.draws - draws};
}

/// Who gets a walkover between two absent entrants depends only on who went first, so neither does. Gives the number of
/// those in each meeting.
std::map<std::uint32_t, std::uint32_t> score_double_forfeits(Tournament& tournament) {
  std::map<std::uint32_t, std::uint32_t> counts;
  const auto is_absent = [](const Entrant& entrant) { return entrant.withdrawn || is_no_show(entrant); };
  for (const auto& [number, walkovers] : tournament.walkovers) {
    Meeting& meeting = tournament.meetings[number];
    Entrant& first = tournament.entrants[meeting.first];
    Entrant& second = tournament.entrants[meeting.second];
    if (!is_absent(first) || !is_absent(second)) continue;
    for (const engine::Side side : engine::kSides) {
      const auto [wins, losses, draws] = walkovers.results[side];
      make_losses(first.results[side], wins, draws);
      make_losses(second.results[opponent_of(side)], losses, draws);
      meeting.tally = {meeting.tally.wins - wins, meeting.tally.losses - losses, meeting.tally.draws - draws};
      counts[number] += walkovers.results[side].games();
    }
    first.forfeits += walkovers.forfeits.wins;
    second.forfeits += walkovers.forfeits.losses;
    if (meeting.tally.games() == 0) meeting.pairs = {};
  }
  return counts;
}

/// Competition ranking: those with equal keys share a number, and the next ones are skipped.
void number_rows(std::vector<Standings::Row>& rows, std::size_t Standings::Row::*number, auto key_of) {
  std::vector<decltype(key_of(rows[0]))> keys(rows.size());
  std::ranges::transform(rows, keys.begin(), key_of);
  std::ranges::sort(keys, std::greater());
  for (Standings::Row& row : rows)
    row.*number =
        static_cast<std::size_t>(std::ranges::lower_bound(keys, key_of(row), std::greater()) - keys.begin()) + 1;
}

void rank(std::vector<Standings::Row>& rows, const Tournament& tournament) {
  const std::vector<TieBreakScores> scores = score_tie_breaks(tournament);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].tie_breaks = scores[i];
  number_rows(rows, &Standings::Row::rank, [](const Standings::Row& row) { return row.points; });
  number_rows(rows, &Standings::Row::place, [&tournament](const Standings::Row& row) {
    std::vector key{row.points};
    for (const TieBreak each : tie_breaks_of(tournament.rules->format))
      key.push_back(row.tie_breaks.at(static_cast<std::size_t>(each)).value_or(0));
    return key;
  });
}

/// Rounded, so that numerical noise in the fit breaks no tie.
double rounded_rating(const Standings::Row& row, double if_none) {
  return row.rating ? std::round(row.rating->elo * 10) : if_none;
}

std::vector<engine::HeadToHead> pairs_in(const Tournament& tournament) {
  std::vector<engine::HeadToHead> results;
  results.reserve(tournament.meetings.size());
  for (const Meeting& meeting : tournament.meetings) results.push_back({meeting.first, meeting.second, meeting.pairs});
  return results;
}

Standings ladder_standings(Tournament ladder) {
  std::vector<engine::ScaledPlayer> players;
  for (std::uint32_t place = 0; place < ladder.entrants.size(); ++place) {
    const auto level = ladder.entrants[place].house_level;
    players.push_back({level ? std::optional(house_elo(*level, ladder.rules->variant)) : std::nullopt,
                       previous_version(ladder, place)});
  }
  std::vector<Standings::Row> rows;
  for (const auto& [rating, over_previous] : fit_to_anchors(players, pairs_in(ladder))) {
    const Entrant& entrant = ladder.entrants[rows.size()];
    rows.push_back({.entrant = entrant,
                    .points = ladder.half_points_of(entrant) / 2.0,
                    .rating = rating,
                    .against_previous = over_previous});
  }
  const auto key = [](const Standings::Row& row) { return rounded_rating(row, std::numeric_limits<double>::lowest()); };
  number_rows(rows, &Standings::Row::rank, key);
  for (Standings::Row& row : rows) row.place = row.rank;
  std::ranges::stable_sort(rows, {}, &Standings::Row::rank);
  return {std::move(ladder), std::move(rows), {}};
}

}  // namespace

TournamentSummary summary_of(const Tournament& tournament) {
  return {tournament.id,
          tournament.creator,
          tournament.rules,
          tournament.status,
          tournament.entrants.size(),
          tournament.games_played,
          tournament.games_total(),
          tournament.steering.is_paused,
          tournament.steering.voided != nullptr};
}

std::vector<TournamentSummary> select(const Tournaments& tournaments, const TournamentFilter& filter) {
  const auto standing = engine::for_each_variant([&](engine::Variant variant) {
    return filter.only_standing_ladder ? standing_ladder(tournaments, variant) : nullptr;
  });
  std::vector<TournamentSummary> found;
  for (auto each = tournaments.all.rbegin(); each != tournaments.all.rend() && found.size() < filter.limit; ++each) {
    if ((!filter.before || each->id < *filter.before) && (!filter.status || each->status == *filter.status) &&
        (!filter.format || each->rules->format == *filter.format) &&
        (!filter.variant || each->rules->variant == *filter.variant) &&
        (!filter.only_standing_ladder || &*each == standing[each->rules->variant]))
      found.push_back(summary_of(*each));
  }
  return found;
}

Standings standings_of(Tournament tournament) {
  if (tournament.is_ladder()) return ladder_standings(std::move(tournament));
  auto double_forfeits = score_double_forfeits(tournament);
  for (Entrant& entrant : tournament.entrants) {
    if (is_no_show(entrant)) entrant.bye_rounds.clear();
  }
  const bool is_swiss = tournament.rules->format == TournamentFormat::swiss;
  const auto ratings = fit_ratings(tournament.entrants.size(), pairs_in(tournament),
                                   is_swiss ? engine::Pairings::by_results : engine::Pairings::in_advance);

  std::vector<Standings::Row> rows;
  rows.reserve(ratings.size());
  for (const Entrant& entrant : tournament.entrants)
    rows.push_back({0, entrant, tournament.half_points_of(entrant) / 2.0, ratings[rows.size()]});
  if (tournament.rules->format == TournamentFormat::gauntlet) {
    for (const Meeting& meeting : tournament.meetings)
      rows[meeting.second].against_first = estimate_elo(meeting.pairs.for_opponent());
  }
  rank(rows, tournament);
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Standings::Row& row) { return std::pair(row.points, rounded_rating(row, 0)); });
  return {std::move(tournament), std::move(rows), std::move(double_forfeits)};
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
