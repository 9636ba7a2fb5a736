#include "events/ladder/beliefs.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "engine/match/elo_estimate.h"
#include "events/ladder/entries.h"
#include "events/ladder/scale.h"

namespace hnefatafl::events {
namespace {

/// A row begins at its previous version's rating, give or take some 350 Elo.
constexpr double kPriorInformation = 0.09;

constexpr double kLongestNewtonStep = 1;

/// For a ladder that is first seen with results, as after a restart.
constexpr int kFirstSweeps = 12;

/// A game with the house teaches about one entrant only, and costs the server a search for each move.
constexpr double kWorthOfHouse = 0.8;

/// A newcomer starts level with the default house level.
double first_log_odds(const Tournament& ladder, const Entrant& entrant) {
  return house_elo(entrant.house_level.value_or(kDefaultHouseLevel), ladder.rules->variant) / engine::kEloPerLogOdds;
}

double pairs_begun(const Meeting& meeting) { return std::ceil(meeting.started / 2.0); }

/// Information adds up as conductance does, so the variance of a difference is an effective resistance: that of the
/// two's own games, in parallel with the path through everyone else.
LadderBeliefs::Lesson lesson_from(double weight, double shared, double one, double other) {
  const double variance =
      1 /
      (shared + 1 / (1 / std::max(one - shared, kPriorInformation) + 1 / std::max(other - shared, kPriorInformation)));
  return {weight * variance, weight * variance / (1 / one + 1 / other)};
}

}  // namespace

void LadderBeliefs::catch_up(const Tournament& ladder, const Schedule& schedule) {
  const bool is_first = rows_.empty();
  const auto size = static_cast<std::uint32_t>(ladder.entrants.size());
  for (auto place = static_cast<std::uint32_t>(rows_.size()); place < size; ++place) {
    const auto previous = previous_version(ladder, place);
    const double prior =
        previous ? std::log(rows_[*previous].strength) : first_log_odds(ladder, ladder.entrants[place]);
    const bool is_house = ladder.entrants[place].is_house();
    rows_.push_back({std::exp(prior), prior, is_house ? std::numeric_limits<double>::max() : kPriorInformation});
  }
  for (int sweep = 0; sweep < (is_first ? kFirstSweeps : 1); ++sweep) {
    for (std::uint32_t place = 0; place < size; ++place) {
      const Entrant& entrant = ladder.entrants[place];
      Row& row = rows_[place];
      const std::uint32_t ended = entrant.total().games();
      if (entrant.is_house() || (!is_first && row.ended == ended && row.playing == entrant.playing)) continue;
      row.ended = ended;
      row.playing = entrant.playing;
      refit(place, ladder, schedule);
    }
  }
}

double LadderBeliefs::weight(std::uint32_t one, std::uint32_t other) const {
  const double sum = rows_[one].strength + rows_[other].strength;
  return rows_[one].strength * rows_[other].strength / (sum * sum);
}

void LadderBeliefs::refit(std::uint32_t place, const Tournament& ladder, const Schedule& schedule) {
  Row& row = rows_[place];
  double gradient = kPriorInformation * (row.prior - std::log(row.strength));
  double curvature = kPriorInformation;
  row.information = kPriorInformation;
  row.from_house = 0;
  for (const std::uint32_t number : schedule.unstarted[place]) {
    const Meeting& meeting = ladder.meetings[number];
    const std::uint32_t other = meeting.other_than(place);
    const double expected = row.strength / (row.strength + rows_[other].strength);
    const double variance = expected * (1 - expected);
    const double pairs = meeting.tally.games() / 2.0;
    const double won = meeting.tally.half_points() / 4.0;
    gradient += (meeting.first == place ? won : pairs - won) - pairs * expected;
    curvature += pairs * variance;
    row.information += pairs_begun(meeting) * variance;
    if (ladder.entrants[other].is_house()) row.from_house += pairs_begun(meeting) * variance;
  }
  row.strength *= std::exp(std::clamp(gradient / curvature, -kLongestNewtonStep, kLongestNewtonStep));
}

std::vector<LadderBeliefs::Lesson> LadderBeliefs::lessons_for(std::uint32_t place, const Tournament& ladder,
                                                              const Schedule& schedule) const {
  std::vector<double> pairs_with(rows_.size());
  for (const std::uint32_t number : schedule.unstarted[place]) {
    const Meeting& meeting = ladder.meetings[number];
    pairs_with[meeting.other_than(place)] = pairs_begun(meeting);
  }
  const Row& own = rows_[place];
  std::vector<Lesson> lessons(rows_.size());
  std::vector<std::uint32_t> levels;
  double others_from_house = 0;
  double bots = 1;
  for (std::uint32_t other = 0; other < rows_.size(); ++other) {
    if (other == place || ladder.entrants[other].withdrawn) continue;
    if (ladder.entrants[other].is_house()) {
      levels.push_back(other);
      continue;
    }
    const double each = weight(place, other);
    lessons[other] = lesson_from(each, pairs_with[other] * each, own.information, rows_[other].information);
    others_from_house += rows_[other].from_house;
    ++bots;
  }
  // The house counts as one row, since its ratings are fixed. An error in the link to it is everyone's, so the sum of
  // the variances is least when it has the square root of the bots times as many games as one of them.
  const double of_house = kPriorInformation + own.from_house + others_from_house / std::sqrt(bots);
  std::ranges::sort(levels, std::greater(), [&](std::uint32_t level) { return weight(place, level); });
  for (const std::uint32_t level : levels | std::views::take(2))
    lessons[level] = lesson_from(kWorthOfHouse * weight(place, level), own.from_house, own.information, of_house);
  return lessons;
}

}  // namespace hnefatafl::events
