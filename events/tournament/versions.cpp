#include "events/tournament/versions.h"

namespace hnefatafl::events {
namespace {

VersionName version_in(const Tournament& tournament, PlayerId player, std::optional<std::uint32_t> ladder_meeting) {
  auto place = tournament.place_of(player);
  if (ladder_meeting && *ladder_meeting < tournament.meetings.size()) {
    const Meeting& meeting = tournament.meetings[*ladder_meeting];
    place = tournament.entrants[meeting.first].player == player ? meeting.first : meeting.second;
  }
  if (!place) return std::nullopt;
  const Entrant& entrant = tournament.entrants[*place];
  if (entrant.version || !entrant.engine || entrant.engine->id_name == "") return entrant.version;
  return entrant.engine->id_name;
}

}  // namespace

TournamentSeat seat_in(const GameOrigin& origin) {
  const auto slot = ladder_slot_of(origin);
  return {tournament_of(origin).value_or(TournamentId{}), slot ? std::optional(slot->meeting) : std::nullopt};
}

std::vector<VersionName> versions_of(const Tournaments& tournaments, const AskVersions& question) {
  std::vector<VersionName> names;
  for (const TournamentSeat& seat : question.seats) {
    const Tournament* tournament = tournaments.find(seat.tournament);
    names.push_back(tournament != nullptr ? version_in(*tournament, question.player, seat.ladder_meeting)
                                          : std::nullopt);
  }
  return names;
}

}  // namespace hnefatafl::events
