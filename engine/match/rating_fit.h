#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/match/bradley_terry.h"
#include "engine/match/elo_estimate.h"

namespace hnefatafl::engine {

/// How it was decided who meets whom.
enum class Pairings : std::uint8_t { in_advance, by_results };

/// Ratings for all the results at once. docs/statistics.md has the method.
///
/// With two players, each is rated against the other as by `estimate_elo`. With more, each is rated against the mean of
/// those whom results link it to. A player without a pair has no rating.
std::vector<std::optional<EloEstimate>> fit_ratings(std::size_t players, std::span<const HeadToHead> results,
                                                    Pairings pairings = Pairings::in_advance);

/// A player of a fit on a fixed scale.
struct ScaledPlayer {
  std::optional<double> anchor{};           ///< Its Elo, if that is given and not fitted.
  std::optional<std::uint32_t> baseline{};  ///< Another player to compare it with.
};

struct ScaledRating {
  std::optional<EloEstimate> rating;  ///< None unless results link the player to an anchor.
  std::optional<EloEstimate> over_baseline;
};

/// The same fit, with the anchors' ratings in place of a mean of 0. An anchor's error is 0.
std::vector<ScaledRating> fit_to_anchors(std::span<const ScaledPlayer> players, std::span<const HeadToHead> results);

}  // namespace hnefatafl::engine
