#include "events/ladder/pairer.h"

#include <algorithm>

#include "events/tournament/openings.h"

namespace hnefatafl::events {
namespace {

/// The share of its best fit that a patient bot settles for.
constexpr double kGoodEnough = 0.75;

constexpr Millis kLongestPatience = std::chrono::minutes(1);

/// A bot takes any opponent that has less than this share of its own information: new versions come first.
constexpr double kShareOfANewcomer = 0.5;

/// How many of the waiting bots a house level that comes free is offered to, the least known first.
constexpr std::size_t kMostOffersOfHouse = 4;

}  // namespace

Decision LadderPairer::advance(const Tournaments& all, const AdvanceTournament& command, const IsPresent& is_present,
                               Instant now) {
  next_look_.reset();
  Decision decision = decide(all, command);
  const Tournament& ladder = *all.find(command.tournament);
  if (!decision.events.empty() || ladder.status != TournamentStatus::running || is_on_hold(all, ladder.id) ||
      ladder.games_active >= command.most_active)
    return decision;
  const Schedule& schedule = all.schedules.at(ladder.id);
  beliefs_.catch_up(ladder, schedule);
  call_roll(ladder, is_present, now);

  std::vector<std::uint32_t> free_bots;
  bool has_house_come_free = false;
  for (std::uint32_t place = 0; place < seekers_.size(); ++place) {
    if (!seekers_[place].is_free) continue;
    if (!ladder.entrants[place].is_house()) {
      free_bots.push_back(place);
    } else if (!std::exchange(seekers_[place].has_looked, true)) {
      has_house_come_free = true;
    }
  }
  std::ranges::stable_sort(free_bots, {}, [this](std::uint32_t place) { return beliefs_.information(place); });
  for (std::size_t i = 0; has_house_come_free && i < free_bots.size(); ++i) {
    Seeker& seeker = seekers_[free_bots[i]];
    if (i < kMostOffersOfHouse || !seeker.is_patient) seeker.has_looked = false;
  }
  for (const std::uint32_t place : free_bots) {
    if (seekers_[place].has_looked) continue;
    if (const auto other = opponent_for(place, ladder, schedule))
      return record(ladder_game(all, ladder, place, *other));
    seekers_[place].has_looked = true;
  }
  return decision;
}

void LadderPairer::call_roll(const Tournament& ladder, const IsPresent& is_present, Instant now) {
  seekers_.resize(ladder.entrants.size());
  std::vector<PlayerId> finishing;  // Those whose former versions still have games.
  for (const Entrant& entrant : ladder.entrants) {
    if (entrant.is_former && entrant.playing > 0) finishing.push_back(entrant.player);
  }
  for (std::size_t place = 0; place < seekers_.size(); ++place) {
    const Entrant& entrant = ladder.entrants[place];
    Seeker& seeker = seekers_[place];
    if (entrant.playing > seeker.playing) seeker.last_start = now;
    if (entrant.playing < seeker.playing)
      seeker.patient_until = now + std::min(now - seeker.last_start, kLongestPatience);
    const bool is_free = !entrant.withdrawn && entrant.playing < ladder.rules->concurrency &&
                         std::ranges::count(finishing, entrant.player) == 0 &&
                         (entrant.is_house() || is_present(entrant.player, entrant.last_timeout));
    const bool is_patient = !entrant.is_house() && now < seeker.patient_until;
    if (is_free != seeker.is_free || is_patient != seeker.is_patient || entrant.playing != seeker.playing)
      seeker.has_looked = false;
    seeker.is_free = is_free;
    seeker.is_patient = is_patient;
    seeker.playing = entrant.playing;
    if (is_free && is_patient) next_look_ = std::min(seeker.patient_until, next_look_.value_or(seeker.patient_until));
  }
}

bool LadderPairer::accepts(std::uint32_t chooser, std::uint32_t offered, double fit) const {
  const Seeker& seeker = seekers_[chooser];
  return !seeker.is_patient || fit >= kGoodEnough * seeker.best_fit ||
         beliefs_.information(offered) < kShareOfANewcomer * beliefs_.information(chooser);
}

std::optional<std::uint32_t> LadderPairer::opponent_for(std::uint32_t place, const Tournament& ladder,
                                                        const Schedule& schedule) {
  // The second game of a pair comes before all else, or leaving after a bad first one would pay.
  for (const std::uint32_t number : schedule.unstarted[place]) {
    const Meeting& meeting = ladder.meetings[number];
    const std::uint32_t other = meeting.other_than(place);
    if (meeting.started % 2 == 1 && seekers_[other].is_free) return other;
  }
  const std::vector<LadderBeliefs::Lesson> lessons = beliefs_.lessons_for(place, ladder, schedule);
  Seeker& seeker = seekers_[place];
  seeker.best_fit = 0;
  for (std::uint32_t other = 0; other < lessons.size(); ++other) {
    if (seekers_[other].is_free || seekers_[other].playing > 0)
      seeker.best_fit = std::max(seeker.best_fit, lessons[other].fit);
  }
  std::optional<std::uint32_t> best;
  for (std::uint32_t other = 0; other < lessons.size(); ++other) {
    const auto [gain, fit] = lessons[other];
    if (!seekers_[other].is_free || gain <= (best ? lessons[*best].gain : 0)) continue;
    if (accepts(place, other, fit) && accepts(other, place, fit)) best = other;
  }
  return best;
}

GameStarted ladder_game(const Tournaments& all, const Tournament& ladder, std::uint32_t one, std::uint32_t other) {
  const Schedule& schedule = all.schedules.at(ladder.id);
  const Slot slot = schedule.next_slot(ladder, one, other);
  const bool is_second = slot.game % 2 == 1;
  engine::BySide<std::uint32_t> places{one, other};
  if (slot.game > 0 && (ladder.meetings[slot.meeting].first == one) == is_second)
    std::swap(places.attackers, places.defenders);
  const engine::Position opening =
      is_second ? schedule.half_started.at(slot.meeting) : opening_of(*ladder.rules, slot.meeting, slot.pair());
  return {.seats = all.seats_for(ladder, places),
          .origin = TournamentOrigin{.tournament = ladder.id, .ladder_slot = slot},
          .terms = ladder.terms_for(places, opening)};
}

}  // namespace hnefatafl::events
