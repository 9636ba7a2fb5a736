#include "events/projections/start_times.h"

#include <algorithm>

namespace hnefatafl::events {

void StartTimes::add(GameId game, Instant started) {
  const std::uint32_t number = number_of(game) / kGamesInAZone;
  auto zone = std::ranges::lower_bound(zones, number, {}, &Zone::number);
  if (zone == zones.end() || zone->number != number) zone = zones.insert(zone, {number, started, started});
  zone->earliest = std::min(zone->earliest, started);
  zone->latest = std::max(zone->latest, started);
}

std::vector<IdRange> StartTimes::ranges_between(Instant first, Instant last) const {
  std::vector<IdRange> ranges;
  for (const Zone& zone : zones) {
    if (zone.latest < first || zone.earliest > last) continue;
    const std::uint64_t from = std::uint64_t{zone.number} * kGamesInAZone;
    if (ranges.empty() || ranges.back().before != from) ranges.push_back({from});
    ranges.back().before = from + kGamesInAZone;
  }
  std::ranges::reverse(ranges);
  return ranges;
}

}  // namespace hnefatafl::events
