#include "events/audit/tournament_verifier.h"

#include "events/support/bad_record.h"
#include "events/tournament/progress.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;

// The book may change between versions, so an opening is checked only against the other game of its pair.
void judge_start(const Tournaments& all, const Tournament& tournament, const GameStarted& started) {
  const TournamentRules& rules = *tournament.rules;
  const Schedule& schedule = all.schedules.at(tournament.id);
  const std::uint32_t attackers = tournament.place_of(started.seats.attackers.player).value();
  const std::uint32_t defenders = tournament.place_of(started.seats.defenders.player).value();
  const std::uint32_t number = schedule.meeting_of(tournament, attackers, defenders).value();
  const Meeting& meeting = tournament.meetings[number];
  const bool is_second = meeting.started % 2 == 1;
  const bool is_forfeit = tournament.entrants[attackers].withdrawn || tournament.entrants[defenders].withdrawn;
  if (attackers != (is_second ? meeting.second : meeting.first)) throw BadRecord("the sides should be swapped");
  if (is_second && started.terms.start != schedule.half_started.at(number))
    throw BadRecord("the other game of the pair had another opening");
  if (started.terms.clock != rules.clock || started.terms.rated != (rules.rated && !is_forfeit) ||
      started.is_on_runner() != tournament.is_on_runners())
    throw BadRecord("its clock, rated or atTable is not the tournament's");
  if (!is_forfeit &&
      std::max(tournament.entrants[attackers].playing, tournament.entrants[defenders].playing) >= rules.concurrency)
    throw BadRecord("a player has {} games under way already", rules.concurrency);
}

void judge_end(const Tournaments& all, const GameEnded& ended) {
  if (ended.outcome.reason != EndReason::forfeit && ended.outcome.reason != EndReason::cancelled) return;
  const auto pending = all.pending_adjudications.find(ended.game);
  if (pending == all.pending_adjudications.end() || pending->second != ended.outcome)
    throw BadRecord("no withdrawal or cancellation gives {}", ended.outcome.describe());
}

void judge_joining(const Tournaments& all, const Tournament& tournament, PlayerId player) {
  if (all.at(player).is_house) return;
  const Decision decision = decide(all, ChangeTournament{ChangeTournament::Action::join, tournament.id, player});
  if (decision.refusal) throw BadRecord("the player is not invited");
}

void judge_leaving(const Tournament& tournament, const TournamentLeft& left) {
  const Entrant& entrant = tournament.entrants[tournament.place_of(left.player).value()];
  if (entrant.withdrawn) throw BadRecord("the player has left already");
  if (left.reason == TournamentLeft::Reason::silent && entrant.timeouts_in_a_row < kMostTimeoutsInARow)
    throw BadRecord("the player has not lost {} games in a row on time", kMostTimeoutsInARow);
}

}  // namespace

void judge_for_tournaments(const Tournaments& before, const Event& event) {
  on_event(
      event,
      [&](const GameStarted& started) {
        if (const auto id = tournament_of(started.origin)) judge_start(before, *before.find(*id), started);
      },
      [&](const GameEnded& ended) { judge_end(before, ended); },
      [&](const TournamentJoined& joined) { judge_joining(before, *before.find(joined.tournament), joined.player); },
      [&](const TournamentLeft& left) { judge_leaving(*before.find(left.tournament), left); },
      [&](const RoundPaired& paired) {
        const Tournament& tournament = *before.find(paired.tournament);
        if (!is_between_rounds(tournament)) throw BadRecord("the round before is not over");
        if (paired != pair_round(tournament)) throw BadRecord("the standings give other pairings");
      },
      [&](const TournamentEnded& ended) {
        if (ended.status == TournamentStatus::finished && !is_played_out(*before.find(ended.tournament)))
          throw BadRecord("it has games left to play");
      });
}

}  // namespace hnefatafl::events
