#include "events/tournament/player_limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

namespace hnefatafl::events {
namespace {

bool is_charged_to(PlayerId player, const Tournament& tournament) {
  return std::ranges::any_of(tournament.entrants, [&](const Entrant& entrant) {
    return entrant.is_house() ? player == tournament.creator : player == entrant.player && !entrant.withdrawn;
  });
}

std::optional<Refusal> check_games(const Tournaments& all, PlayerId player, std::uint32_t more, std::uint32_t most) {
  std::uint64_t games = more;
  for (const TournamentId id : all.unfinished) {
    if (const Tournament& tournament = *all.find(id); is_charged_to(player, tournament))
      games += tournament.rules->concurrency;
  }
  if (games <= most) return std::nullopt;
  return Refusal{Refusal::Code::limit_reached,
                 fmt::format("With this tournament, the concurrency of yours would add up to {} games at once, and "
                             "the most is {}.",
                             games, most)};
}

std::optional<Refusal> check_tournaments(const Tournaments& all, PlayerId creator, std::uint32_t most) {
  const auto is_creators = [&](TournamentId id) { return all.find(id)->creator == creator; };
  if (std::ranges::count_if(all.unfinished, is_creators) < most) return std::nullopt;
  return Refusal{
      Refusal::Code::limit_reached,
      fmt::format("A player may have {} tournaments open or running. Cancel one of yours, or let it finish.", most)};
}

std::optional<Refusal> check_schedule(const Tournaments& all, const Tournament& starting, std::uint32_t most) {
  std::uint64_t games = starting.games_scheduled();
  for (const auto& [id, schedule] : all.schedules) {
    if (const Tournament& running = *all.find(id); running.creator == starting.creator && !running.is_over())
      games += running.games_scheduled() - running.games_started;
  }
  if (games <= most) return std::nullopt;
  return Refusal{
      Refusal::Code::limit_reached,
      fmt::format("With this tournament, yours would have {} games to come, and the most is {}.", games, most)};
}

}  // namespace

std::optional<Refusal> check_limits(const Tournaments& all, std::span<const Event> events, const PlayerLimits& limits) {
  assert(!events.empty());
  std::optional<Refusal> refusal;
  on_event(
      events.front(),
      [&](const TournamentCreated& created) {
        if (!created.creator) return;
        refusal = check_tournaments(all, *created.creator, limits.tournaments);
        const bool enters_house = events.size() > 1;
        if (!refusal && enters_house)
          refusal = check_games(all, *created.creator, created.rules.concurrency, limits.games);
      },
      [&](const TournamentStarted& started) {
        if (const Tournament& tournament = *all.find(started.tournament); limits.scheduled_games && tournament.creator)
          refusal = check_schedule(all, tournament, *limits.scheduled_games);
      },
      [&](const TournamentReopened& reopened) {
        if (const Act* act = act_in(events.back()); act != nullptr && act->creator)
          refusal = check_tournaments(all, all.find(reopened.tournament)->creator.value(), limits.tournaments);
      },
      [&](const TournamentJoined& joined) {
        if (const Tournament& tournament = *all.find(joined.tournament); !is_charged_to(joined.player, tournament))
          refusal = check_games(all, joined.player, tournament.rules->concurrency, limits.games);
      });
  return refusal;
}

}  // namespace hnefatafl::events
