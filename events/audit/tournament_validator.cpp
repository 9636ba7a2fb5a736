// The intake's checks of a tournament's events.

#include <algorithm>
#include <set>

#include "events/audit/log_validator.h"
#include "events/support/bad_record.h"
#include "events/tournament/commands.h"

namespace hnefatafl::events {
namespace {

using Status = TournamentStatus;

std::uint32_t place_in(const Tournament& tournament, PlayerId player) {
  const auto place = tournament.place_of(player);
  if (!place) throw BadRecord("a player is not in tournament {}", number_of(tournament.id));
  return *place;
}

}  // namespace

void LogValidator::check(const TournamentCreated& created) const {
  if (number_of(created.tournament) != tournaments_.all.size() + 1)
    throw BadRecord("the next tournamentId is {}", tournaments_.all.size() + 1);
  if (created.creator) check_known(*created.creator);
  if (const auto fault = fault_in_rules(created.rules)) throw BadRecord("{}", *fault);
}

void LogValidator::check(const TournamentJoined& joined) const {
  const Tournament& tournament = tournament_in(joined.tournament, {Status::open});
  check_known(joined.player);
  if (tournament.place_of(joined.player)) throw BadRecord("the player has joined already");
  if (const auto fault = fault_in_size(tournament.entrants.size() + 1, *tournament.rules))
    throw BadRecord("{}", *fault);
}

void LogValidator::check(const TournamentLeft& left) const {
  place_in(tournament_in(left.tournament, {Status::open, Status::running}), left.player);
}

void LogValidator::check(const TournamentStarted& started) const {
  if (tournament_in(started.tournament, {Status::open}).entrants.size() < 2) throw BadRecord("it needs 2 entrants");
}

void LogValidator::check(const RoundPaired& paired) const {
  const Tournament& tournament = tournament_in(paired.tournament, {Status::running});
  if (tournament.round >= tournament.rules->rounds.value_or(0)) throw BadRecord("it has no round left");
  std::set<std::uint32_t> places;
  for (const PlayerId player : paired.players) {
    if (!places.insert(place_in(tournament, player)).second) throw BadRecord("a player is paired twice");
  }
}

void LogValidator::check(const TournamentEnded& ended) const {
  tournament_in(ended.tournament, {Status::open, Status::running});
  if (ended.status <= Status::running) throw BadRecord("a tournament cannot end as {}", name_of(ended.status));
}

void LogValidator::check_pairing(const GameStarted& started) const {
  const Tournament& tournament = tournament_in(tournament_of(started.origin).value(), {Status::running});
  if (!tournaments_.schedules.at(tournament.id)
           .meeting_of(tournament, place_in(tournament, started.seats.attackers.player),
                       place_in(tournament, started.seats.defenders.player))) {
    throw BadRecord("these two have no game left in tournament {}", number_of(tournament.id));
  }
}

const Tournament& LogValidator::tournament_in(TournamentId id, std::initializer_list<Status> statuses) const {
  const Tournament* tournament = tournaments_.find(id);
  if (tournament == nullptr) throw BadRecord("there is no tournament {}", number_of(id));
  if (std::ranges::count(statuses, tournament->status) == 0)
    throw BadRecord("tournament {} is {}", number_of(id), name_of(tournament->status));
  return *tournament;
}

}  // namespace hnefatafl::events
