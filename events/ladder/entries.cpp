#include "events/ladder/entries.h"

#include <fmt/core.h>

#include <algorithm>

#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

/// The version's own row, or else one of the player's that has had no game. So trying labels leaves no rows behind.
std::optional<std::size_t> row_for(const Tournament& ladder, PlayerId player,
                                   const std::optional<std::string>& version) {
  std::optional<std::size_t> unused;
  for (std::size_t place = 0; place < ladder.entrants.size(); ++place) {
    const Entrant& row = ladder.entrants[place];
    if (row.player != player) continue;
    if (is_same_version(row.version, version)) return place;
    if (!row.has_been_paired) unused = place;
  }
  return unused;
}

}  // namespace

bool is_same_version(const std::optional<std::string>& one, const std::optional<std::string>& other) {
  return one == other || (one && other && name_key(*one) == name_key(*other));
}

std::optional<Refusal> check_room_on_ladder(const Tournament& ladder, PlayerId player,
                                            const std::optional<std::string>& version) {
  if (row_for(ladder, player, version)) return std::nullopt;
  const auto number = number_of(ladder.id);
  if (std::cmp_greater_equal(std::ranges::count(ladder.entrants, player, &Entrant::player), kMostVersions))
    return Refusal{Refusal::Code::limit_reached,
                   fmt::format("You have {} versions on ladder {}, which is the most.", kMostVersions, number)};
  if (ladder.entrants.size() >= kMostLadderRows)
    return Refusal{
        Refusal::Code::limit_reached,
        fmt::format("Ladder {} is full: it has {} rows. A new one rates on the same scale.", number, kMostLadderRows)};
  return std::nullopt;
}

void enter_ladder(Tournaments& all, Tournament& ladder, const Entrant& entrant) {
  const auto place = row_for(ladder, entrant.player, entrant.version);
  if (const auto latest = ladder.place_of(entrant.player))
    ladder.entrants[*latest].withdrawn = ladder.entrants[*latest].is_former = true;
  Entrant& row = place ? ladder.entrants[*place] : ladder.entrants.emplace_back();
  if (!row.has_been_paired) row = entrant;
  row.withdrawn = row.is_former = false;
  row.absences = 0;
  if (ladder.status == TournamentStatus::running) all.schedules.at(ladder.id).unstarted.resize(ladder.entrants.size());
}

std::optional<std::uint32_t> previous_version(const Tournament& ladder, std::uint32_t place) {
  // Only a player's last row can be unused, so the rows of one player are in the order of their entry.
  const PlayerId player = ladder.entrants[place].player;
  while (place > 0) {
    --place;
    if (ladder.entrants[place].player == player) return place;
  }
  return std::nullopt;
}

const Tournament* standing_ladder(const Tournaments& all, engine::Variant variant) {
  for (auto id = all.unfinished.rbegin(); id != all.unfinished.rend(); ++id) {
    const Tournament* each = all.find(*id);
    if (each->is_ladder() && !each->creator && each->rules->invited.empty() && each->rules->variant == variant)
      return each;
  }
  return nullptr;
}

}  // namespace hnefatafl::events
