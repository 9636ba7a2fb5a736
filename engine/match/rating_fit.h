#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/match/pentanomial.h"

namespace hnefatafl::engine {

/// The pairs between two players, who are numbered from 0.
struct HeadToHead {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  Pentanomial results;  ///< The first player's.
};

/// Maximum-likelihood Bradley-Terry ratings for all the results at once, with errors from the pairs' own variance.
///
/// With two players, each is rated against the other as by `estimate_elo`. With more, each is rated against the mean of
/// those whom results link it to. A player without a pair has no rating. If some of those linked have taken no point
/// from the rest, no finite ratings fit, so one drawn pair is added to each of their head-to-heads.
std::vector<std::optional<EloEstimate>> fit_ratings(std::size_t players, std::span<const HeadToHead> results);

}  // namespace hnefatafl::engine
