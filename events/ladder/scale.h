#pragma once

// The scale of every ladder's ratings.

#include <algorithm>
#include <array>

#include "events/accounts/accounts.h"

namespace hnefatafl::events {

/// The rating of House-1.
inline constexpr double kLadderBase = 1000;

/// Each level's Elo over House-1, by its match with the level below; docs/performance.md has those. A change to these,
/// or to how a level plays, moves every ladder's ratings.
inline constexpr engine::ByVariant<std::array<double, kHouseLevels>> kHouseElos{{{
    {0, 330, 705, 1200, 1565},
    {0, 940, 1295, 1970, 2405},
}}};

/// A log may come from a version with more levels.
constexpr double house_elo(int level, engine::Variant variant = engine::kDefaultVariant) {
  return kHouseElos[variant].at(static_cast<std::size_t>(std::clamp(level, 1, kHouseLevels)) - 1);
}

}  // namespace hnefatafl::events
