#include "events/tournament/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "events/ladder/entries.h"
#include "events/tournament/progress.h"
#include "events/tournament/steering.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;

/// A limit of the stored formats, since folding a round robin takes memory for every two entrants.
constexpr std::size_t kMostStoredEntrants = 2048;
static_assert(kMostEntrants <= kMostStoredEntrants && kMostLadderRows <= kMostStoredEntrants);

SprtEnded judge_sprt(const Tournaments& all, const Tournament& tournament) {
  return all.schedules.at(tournament.id).sprt_sample.judge(tournament.id, tournament.rules->sprt.value());
}

std::uint32_t place_in(const Tournament& tournament, PlayerId player) {
  const auto place = tournament.place_of(player);
  if (!place) throw BadRecord("a player is not in tournament {}", number_of(tournament.id));
  return *place;
}

void check_can_enter(const LogState& before, const Tournament& tournament, PlayerId player) {
  before.check_known(player);
  if (tournament.place_of(player) && !tournament.is_ladder()) throw BadRecord("the player has joined already");
  if (tournament.entrants.size() == kMostStoredEntrants)
    throw BadRecord("a log can hold {} entrants for a tournament", kMostStoredEntrants);
}

const Tournament& unfinished_in(const LogState& before, TournamentId id) {
  return before.tournament_in(id, {TournamentStatus::open, TournamentStatus::running});
}

/// That the act would have been carried out. A ban can land between the decision and its event, so that is let pass.
void check_steering(const AuditState& before, const SteerTournament& command) {
  const Decision decision = decide(before.log.tournaments, command);
  if (decision.refusal &&
      (decision.refusal->code == Refusal::Code::forbidden || !before.ever_banned.contains(command.player)))
    throw BadRecord("{}", decision.refusal->message);
  if (!decision.refusal && decision.events.empty()) throw BadRecord("it changes nothing");
}

void check_act(const Tournament& tournament, const std::optional<Act>& act) {
  if (const auto refusal = act ? check_authority(tournament, *act) : std::nullopt)
    throw BadRecord("{}", refusal->message);
}

}  // namespace

void check_structure(const LogState& before, const TournamentCreated& created) {
  const std::uint32_t next = number_of(before.tournaments.last_id()) + 1;
  if (number_of(created.tournament) != next && !(before.only_tournament && before.tournaments.all.empty()))
    throw BadRecord("the next tournamentId is {}", next);
  if (created.creator) before.check_known(*created.creator);
  const TournamentRules& rules = created.rules;
  if (rules.games_per_pair == 0 || rules.games_per_pair % 2 != 0)
    throw BadRecord("gamesPerPair must be even, and 2 or more");
  if ((rules.format == TournamentFormat::swiss) != rules.rounds.has_value())
    throw BadRecord("swiss and rounds go together");
  if (rules.is_ladder() && (rules.sprt || rules.engines)) throw BadRecord("a ladder has no SPRT and no engines");
  if (rules.sprt && !rules.sprt->is_computable())
    throw BadRecord("its SPRT has no finite bounds or log-likelihood ratio");
}

void check_structure(const LogState& before, const TournamentJoined& joined) {
  const Tournament& tournament = unfinished_in(before, joined.tournament);
  if (!tournament.is_ladder()) before.tournament_in(joined.tournament, {TournamentStatus::open});
  check_can_enter(before, tournament, joined.player);
  if (joined.version && joined.version->size() > kLongestStoredName)
    throw BadRecord("version is longer than {} bytes", kLongestStoredName);
}

void check_structure(const LogState& before, const TournamentLeft& left) {
  place_in(unfinished_in(before, left.tournament), left.player);
}

void check_structure(const LogState& before, const TournamentStarted& started) {
  const Tournament& tournament = before.tournament_in(started.tournament, {TournamentStatus::open});
  if (tournament.entrants.size() < 2 && !tournament.is_ladder()) throw BadRecord("it needs 2 entrants");
}

void check_structure(const LogState& before, const RoundPaired& paired) {
  const Tournament& tournament = before.tournament_in(paired.tournament, {TournamentStatus::running});
  if (tournament.round >= tournament.rules->rounds.value_or(0)) throw BadRecord("it has no round left");
  std::set<std::uint32_t> places;
  for (const PlayerId player : paired.players) {
    if (!places.insert(place_in(tournament, player)).second) throw BadRecord("a player is paired twice");
  }
}

void check_structure(const LogState& before, const SprtEnded& ended) {
  if (!before.tournament_in(ended.tournament, {TournamentStatus::running}).is_under_test())
    throw BadRecord("it has no SPRT that is running");
}

void check_structure(const LogState& before, const TournamentEnded& ended) {
  unfinished_in(before, ended.tournament);
  if (!has_ended(ended.status)) throw BadRecord("a tournament cannot end as {}", name_of(ended.status));
}

void check_structure(const LogState& before, const EngineDeclared& declared) {
  place_in(before.tournament_in(declared.tournament, {TournamentStatus::open}), declared.player);
}

void check_structure(const LogState& before, const WorkerJoined& joined) {
  const Tournament& tournament = before.tournament_in(joined.tournament, {TournamentStatus::running});
  if (joined.worker != tournament.workers.size() + 1)
    throw BadRecord("the next worker is {}", tournament.workers.size() + 1);
  if (joined.id_names.size() != tournament.entrants.size()) throw BadRecord("idNames needs one for each entrant");
}

void check_structure(const LogState& before, const TournamentPaused& paused) {
  before.tournament_in(paused.tournament, {TournamentStatus::running});
}

void check_structure(const LogState& before, const TournamentResumed& resumed) {
  before.tournament_in(resumed.tournament, {TournamentStatus::running});
}

void check_structure(const LogState& before, const EntrantAdded& added) {
  const Tournament& tournament = unfinished_in(before, added.tournament);
  check_can_enter(before, tournament, added.player);
  if (tournament.is_on_runners()) throw BadRecord("a run of the tournament command takes no other entrant");
}

void check_structure(const LogState& before, const EntrantRemoved& removed) {
  place_in(unfinished_in(before, removed.tournament), removed.player);
}

void check_structure(const LogState& before, const EntrantReinstated& reinstated) {
  const Tournament& tournament = unfinished_in(before, reinstated.tournament);
  if (tournament.status == TournamentStatus::open) return check_can_enter(before, tournament, reinstated.player);
  place_in(tournament, reinstated.player);
}

void check_structure(const LogState& before, const TournamentReopened& reopened) {
  const Tournament& tournament = before.tournament_in(reopened.tournament, {TournamentStatus::finished});
  if (tournament.is_ladder()) throw BadRecord("a ladder that has ended stays so");
  if (tournament.has_sprt_ended || tournament.steering.voided || !is_played_out(tournament) ||
      tournament.entrants.size() < 2)
    throw BadRecord("it has not been played out, has an SPRT, or is voided");
}

void check_structure(const LogState& before, const TournamentVoided& voided) {
  before.tournament_in(voided.tournament, {TournamentStatus::finished, TournamentStatus::cancelled});
}

void check_rules(const AuditState& /*before*/, const TournamentCreated& created) {
  if (const auto fault = fault_in_rules(created.rules)) throw BadRecord("{}", *fault);
}

void check_rules(const AuditState& before, const TournamentJoined& joined) {
  const Tournaments& all = before.log.tournaments;
  const Tournament& tournament = *all.find(joined.tournament);
  if (const auto fault = fault_in_size(tournament.entrants.size() + 1, *tournament.rules))
    throw BadRecord("{}", *fault);
  if (all.at(joined.player).house_level) return;
  const ChangeTournament command{ChangeTournament::Action::join, joined.tournament, joined.player, {}, joined.version,
                                 tournament.rules->variant};
  if (const auto refusal = decide(all, command).refusal)
    throw BadRecord("{}", refusal->code == Refusal::Code::forbidden ? "the player is not invited" : refusal->message);
}

void check_rules(const AuditState& before, const TournamentLeft& left) {
  const Tournament& tournament = *before.log.tournaments.find(left.tournament);
  const Entrant& entrant = tournament.entrants[tournament.place_of(left.player).value()];
  if (entrant.withdrawn) throw BadRecord("the player has left already");
  if (left.reason == TournamentLeft::Reason::banned && !before.ever_banned.contains(left.player))
    throw BadRecord("the player is not banned");
  if (left.reason != TournamentLeft::Reason::silent) return;
  const std::uint32_t most = tournament.rules->most_absences();
  if (most == 0) throw BadRecord("its rules withdraw nobody");
  // In a log of format 2, each timeout was an absence.
  if (entrant.timeouts < most) throw BadRecord("the player has not lost {} games on time", most);
}

void check_rules(const AuditState& before, const RoundPaired& paired) {
  const Tournament& tournament = *before.log.tournaments.find(paired.tournament);
  if (!is_between_rounds(tournament)) throw BadRecord("the round before is not over");
  if (paired != pair_round(tournament)) throw BadRecord("the standings give other pairings");
}

void check_rules(const AuditState& before, const SprtEnded& ended) {
  const Tournament& tournament = *before.log.tournaments.find(ended.tournament);
  const SprtEnded due = judge_sprt(before.log.tournaments, tournament);
  // A cancellation may be decided just before a pair ends, or before a verdict is recorded.
  if (ended.verdict ? ended == due
                    : std::ranges::equal(ended.pairs.counts, tournament.tested.counts, std::less_equal()))
    return;
  throw BadRecord("its games give {}, with the pentanomial {}", due.verdict ? name_of(*due.verdict) : "no verdict",
                  fmt::join(due.pairs.counts, ", "));
}

void check_rules(const AuditState& before, const TournamentEnded& ended) {
  check_act(*before.log.tournaments.find(ended.tournament), ended.act);
  if (ended.status != TournamentStatus::finished) return;
  Tournament tournament = *before.log.tournaments.find(ended.tournament);
  if (tournament.status != TournamentStatus::running) throw BadRecord("it has not started");
  if (tournament.is_ladder()) return;
  if (tournament.rules->sprt && !tournament.verdict) {
    const SprtEnded due = judge_sprt(before.log.tournaments, tournament);
    if (tournament.has_sprt_ended && (due.verdict || due.pairs != tournament.tested))
      throw BadRecord("its SPRT should have a verdict, or all its pairs");
    tournament.verdict = due.verdict;  // Format 2 recorded none.
  }
  if (!is_played_out(tournament)) throw BadRecord("it has games left to play");
}

void check_rules(const AuditState& before, const TournamentStarted& started) {
  check_act(*before.log.tournaments.find(started.tournament), started.act);
}

void check_rules(const AuditState& before, const TournamentPaused& paused) {
  check_steering(before, {SteerTournament::Action::pause, paused.tournament, paused.act});
}

void check_rules(const AuditState& before, const TournamentResumed& resumed) {
  check_steering(before, {SteerTournament::Action::resume, resumed.tournament, resumed.act});
}

void check_rules(const AuditState& before, const EntrantAdded& added) {
  check_steering(before, {.action = SteerTournament::Action::add,
                          .tournament = added.tournament,
                          .act = added.act,
                          .player = added.player,
                          .has_chosen_variant = before.log.is_partial()});
}

void check_rules(const AuditState& before, const EntrantRemoved& removed) {
  check_steering(before, {SteerTournament::Action::remove, removed.tournament, removed.act, removed.player});
}

void check_rules(const AuditState& before, const EntrantReinstated& reinstated) {
  check_steering(before,
                 {SteerTournament::Action::reinstate, reinstated.tournament, reinstated.act, reinstated.player});
}

void check_rules(const AuditState& before, const TournamentVoided& voided) {
  check_steering(before, {SteerTournament::Action::void_all, voided.tournament, voided.act});
}

void check_pairing(const LogState& before, const GameStarted& started) {
  const Tournament& tournament =
      before.tournament_in(tournament_of(started.origin).value(), {TournamentStatus::running});
  const Schedule& schedule = before.tournaments.schedules.at(tournament.id);
  const std::uint32_t attackers = place_in(tournament, started.seats.attackers.player);
  const std::uint32_t defenders = place_in(tournament, started.seats.defenders.player);
  if (tournament.is_ladder() || ladder_slot_of(started.origin)) {
    const Slot next = schedule.next_slot(tournament, attackers, defenders);
    if (!tournament.is_ladder() || replay_of(started.origin) || ladder_slot_of(started.origin) != next)
      throw BadRecord("only a ladder's game has a meeting, and this one's would be {}, game {}", next.meeting,
                      next.game);
  } else if (const auto voided = replay_of(started.origin)) {
    const auto due = schedule.replays_due.find(*voided);
    if (due == schedule.replays_due.end() ||
        !tournament.meetings[due->second.slot.meeting].is_between(attackers, defenders))
      throw BadRecord("these two have no replay of game {} due", number_of(*voided));
  } else if (!schedule.meeting_of(tournament, attackers, defenders)) {
    throw BadRecord("these two have no game left in tournament {}", number_of(tournament.id));
  }
}

void check_worker_known(const LogState& before, const GameStarted& started, std::uint32_t worker) {
  const Tournament* tournament = before.tournaments.find(tournament_of(started.origin).value_or(TournamentId{}));
  if (tournament == nullptr || worker == 0 || worker > tournament->workers.size())
    throw BadRecord("worker {} has not joined", worker);
}

// The book may change between versions, so an opening is checked only against the other game of its pair.
void check_origin(const AuditState& before, const GameStarted& started, const TournamentOrigin& origin) {
  const Tournaments& all = before.log.tournaments;
  const Tournament& tournament = *all.find(origin.tournament);
  const TournamentRules& rules = *tournament.rules;
  const Schedule& schedule = all.schedules.at(tournament.id);
  const std::uint32_t attackers = tournament.place_of(started.seats.attackers.player).value();
  const std::uint32_t defenders = tournament.place_of(started.seats.defenders.player).value();
  const VoidedSlot* voided = origin.replay_of ? &schedule.replays_due.at(*origin.replay_of) : nullptr;
  const std::uint32_t number =
      voided != nullptr ? voided->slot.meeting : schedule.next_slot(tournament, attackers, defenders).meeting;
  const Meeting meeting =
      number < tournament.meetings.size() ? tournament.meetings[number] : Meeting{attackers, defenders};
  const bool is_second = (voided != nullptr ? voided->slot.game : meeting.started) % 2 == 1;
  const bool is_forfeit = tournament.entrants[attackers].withdrawn || tournament.entrants[defenders].withdrawn;
  if (tournament.steering.is_paused) throw BadRecord("its tournament is paused");
  if (started.variant() != rules.variant)
    throw BadRecord("its tournament's variant is {}", engine::name_of(rules.variant));
  if (tournament.is_ladder() &&
      (is_forfeit || (tournament.entrants[attackers].is_house() && tournament.entrants[defenders].is_house())))
    throw BadRecord("a ladder pairs nobody who has left, and never the house with itself");
  if (attackers != (is_second ? meeting.second : meeting.first)) throw BadRecord("the sides should be swapped");
  if (voided != nullptr && started.terms.start != voided->opening)
    throw BadRecord("the voided game had another opening");
  if (voided == nullptr && is_second && started.terms.start != schedule.half_started.at(number))
    throw BadRecord("the other game of the pair had another opening");
  if (started.terms != tournament.terms_for({attackers, defenders}, started.terms.start) ||
      started.is_on_runner() != tournament.is_on_runners())
    throw BadRecord("its clock, rated or atTable is not the tournament's");
  if (!is_forfeit &&
      std::max(tournament.entrants[attackers].playing, tournament.entrants[defenders].playing) >= rules.concurrency)
    throw BadRecord("a player has {} games under way already", rules.concurrency);
}

void check_adjudication(const Tournaments& before, const GameEnded& ended) {
  const auto pending = before.pending_adjudications.find(ended.game);
  const bool is_pending = pending != before.pending_adjudications.end() && pending->second.outcome == ended.outcome;
  if (ended.outcome.reason == EndReason::forfeit && (!is_pending || (ended.unrated && !pending->second.is_unrated)))
    throw BadRecord("no withdrawal or cancellation gives {}", ended.outcome.describe());
}

}  // namespace hnefatafl::events
