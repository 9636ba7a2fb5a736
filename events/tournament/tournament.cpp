#include "events/tournament/tournament.h"

#include <algorithm>

#include "events/support/unicode.h"

namespace hnefatafl::events {

Tally Entrant::total() const { return Tally(results.attackers) += results.defenders; }

std::optional<std::uint32_t> Tournament::place_of(PlayerId player) const {
  const auto found = std::ranges::find_if(
      entrants, [player](const Entrant& each) { return each.player == player && !each.is_former; });
  if (found == entrants.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - entrants.begin());
}

std::optional<engine::BySide<std::uint32_t>> Tournament::places_in(std::uint32_t meeting,
                                                                   engine::BySide<PlayerId> players) const {
  if (meeting >= meetings.size()) return std::nullopt;
  engine::BySide<std::uint32_t> places{meetings[meeting].first, meetings[meeting].second};
  if (entrants[places.attackers].player != players.attackers) std::swap(places.attackers, places.defenders);
  const bool are_theirs =
      entrants[places.attackers].player == players.attackers && entrants[places.defenders].player == players.defenders;
  return are_theirs ? std::optional(places) : std::nullopt;
}

GameTerms Tournament::terms_for(engine::BySide<std::uint32_t> places, const engine::Position& opening) const {
  const auto clock_of = [this](std::uint32_t place) {
    return entrants[place].engine ? entrants[place].engine->clock : SideClock{rules->clock};
  };
  const engine::BySide<SideClock> clocks{clock_of(places.attackers), clock_of(places.defenders)};
  const bool is_forfeit = entrants[places.attackers].withdrawn || entrants[places.defenders].withdrawn;
  return {.start = opening,
          .clock = clocks.attackers.control,
          .rated = rules->rated && !is_forfeit,
          .side_clocks = unless_plain(clocks)};
}

std::uint32_t Tournament::half_points_of(const Entrant& entrant) const {
  return entrant.total().half_points() +
         2 * static_cast<std::uint32_t>(entrant.bye_rounds.size()) * rules->games_per_pair;
}

std::uint64_t Tournament::games_scheduled() const {
  if (is_ladder()) return games_started;
  if (rules->format != TournamentFormat::swiss) return games_among(entrants.size(), *rules);
  const auto staying = static_cast<std::uint64_t>(std::ranges::count(entrants, false, &Entrant::withdrawn));
  return (meetings.size() + (*rules->rounds - round) * (staying / 2)) * rules->games_per_pair;
}

std::uint64_t Tournament::games_total() const {
  return steering.voided ? 0 : games_scheduled() - std::min<std::uint64_t>(games_scheduled(), steering.games_dropped);
}

std::uint64_t Tournament::games_to_void() const {
  const std::uint64_t games = games_started + steering.replays.size();
  return steering.voided ? games - std::min<std::uint64_t>(games, steering.games_voided) : 0;
}

const Entrant* Tournament::awaiting_replays() const {
  if (is_ladder()) return nullptr;
  const auto found = std::ranges::find_if(entrants, [](const Entrant& entrant) {
    return entrant.reinstated && !entrant.withdrawn && entrant.forfeits > 0;
  });
  return status == TournamentStatus::running && !has_sprt_ended && found != entrants.end() ? &*found : nullptr;
}

std::uint64_t games_among(std::uint64_t players, const TournamentRules& rules) {
  if (players < 2 || rules.is_ladder()) return 0;
  if (rules.format == TournamentFormat::swiss) return players / 2 * *rules.rounds * rules.games_per_pair;
  return (players - 1) * (rules.format == TournamentFormat::gauntlet ? 2 : players) / 2 * rules.games_per_pair;
}

void Schedule::add_meeting(Tournament& tournament, std::uint32_t first, std::uint32_t second) {
  const auto number = static_cast<std::uint32_t>(tournament.meetings.size());
  tournament.meetings.push_back({first, second, tournament.round});
  for (const std::uint32_t place : {first, second}) unstarted[place].push_back(number);
}

std::optional<std::uint32_t> Schedule::meeting_of(const Tournament& tournament, std::uint32_t one,
                                                  std::uint32_t other) const {
  for (const std::uint32_t number : unstarted[one]) {
    if (tournament.meetings[number].is_between(one, other)) return number;
  }
  return std::nullopt;
}

Slot Schedule::next_slot(const Tournament& tournament, std::uint32_t one, std::uint32_t other) const {
  const auto number = meeting_of(tournament, one, other);
  if (!number) return {static_cast<std::uint32_t>(tournament.meetings.size()), 0};
  return {*number, tournament.meetings[*number].started};
}

const Tournament* Tournaments::find(TournamentId id) const {
  return number_of(id) > left_out && id <= last_id() ? &all[number_of(id) - left_out - 1] : nullptr;
}

engine::BySide<Seat> Tournaments::seats_for(const Tournament& tournament, engine::BySide<std::uint32_t> places) const {
  engine::BySide<Seat> seats;
  for (const engine::Side side : engine::kSides) {
    const PlayerId player = tournament.entrants[places[side]].player;
    seats[side] = {player, at(player).elos[tournament.rules->variant]};
  }
  return seats;
}

bool Tournaments::is_candidate(PlayerId player, const TournamentRules& rules) const {
  return rules.candidate && name_key(*rules.candidate) == at(player).name_key;
}

}  // namespace hnefatafl::events
