#pragma once

#include <cstdint>
#include <vector>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// The games with `from <= id < before`. By default all.
struct IdRange {
  std::uint64_t from = 0;
  std::uint64_t before = std::uint64_t{1} << 32U;
};

/// A zone map: the earliest and the latest start in each run of 1,024 ids. It says where to look for the games of a
/// period, and stays true if a log's times are out of order.
struct StartTimes {
  static constexpr std::uint32_t kGamesInAZone = 1024;

  struct Zone {
    std::uint32_t number = 0;
    Instant earliest{};
    Instant latest{};
  };

  std::vector<Zone> zones;  ///< In order.

  void add(GameId game, Instant started);

  /// They hold every game that began in the period, and a few others. The newest come first.
  std::vector<IdRange> ranges_between(Instant first, Instant last) const;
};

}  // namespace hnefatafl::events
