#include "events/tournament/tie_breaks.h"

namespace hnefatafl::events {

std::span<const TieBreak> tie_breaks_of(TournamentFormat format) {
  static constexpr std::array kOfSwiss{TieBreak::buchholz, TieBreak::head_to_head, TieBreak::sonneborn_berger};
  if (format == TournamentFormat::ladder) return {};
  return std::span(kOfSwiss).subspan(format == TournamentFormat::swiss ? 0 : 1);
}

std::vector<TieBreakScores> score_tie_breaks(const Tournament& tournament) {
  struct Sums {
    double points = 0;
    double head_to_head = 0;
    double sonneborn_berger = 0;
    double buchholz = 0;
  };
  struct Tie {
    std::size_t entrants = 0;
    std::set<std::pair<std::uint32_t, std::uint32_t>> met;
  };
  std::vector<Sums> sums;
  std::map<double, Tie> ties;  ///< By points.
  sums.reserve(tournament.entrants.size());
  for (const Entrant& entrant : tournament.entrants) {
    sums.push_back({tournament.half_points_of(entrant) / 2.0});
    ++ties[sums.back().points].entrants;
  }
  const auto credit = [](Sums& own, const Sums& opponent, double scored) {
    if (own.points == opponent.points) own.head_to_head += scored;
    own.sonneborn_berger += scored * opponent.points;
    own.buchholz += opponent.points;
  };
  for (const Meeting& meeting : tournament.meetings) {
    if (meeting.tally.games() == 0) continue;
    Sums& first = sums[meeting.first];
    Sums& second = sums[meeting.second];
    const double scored = meeting.tally.half_points() / 2.0;
    credit(first, second, scored);
    credit(second, first, meeting.tally.games() - scored);
    if (first.points == second.points) ties[first.points].met.insert(std::minmax(meeting.first, meeting.second));
  }

  const bool is_swiss = tournament.rules->format == TournamentFormat::swiss;
  std::vector<TieBreakScores> scores;
  scores.reserve(sums.size());
  for (const Sums& own : sums) {
    const Tie& tie = ties.at(own.points);
    const bool have_all_met = tie.entrants > 1 && tie.met.size() == tie.entrants * (tie.entrants - 1) / 2;
    scores.push_back({have_all_met ? std::optional(own.head_to_head) : std::nullopt, own.sonneborn_berger,
                      is_swiss ? std::optional(own.buchholz) : std::nullopt});
  }
  return scores;
}

}  // namespace hnefatafl::events
