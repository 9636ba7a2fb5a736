#pragma once

// What a fold keeps of the ratings in order to seat its players.

#include "engine/match/elo.h"
#include "events/event.h"

namespace hnefatafl::events {

using Elos = engine::ByVariant<int>;

inline constexpr Elos kStartingElos = engine::for_each_variant([](engine::Variant) { return engine::kStartingElo; });

/// Folds any change of ratings into the `elos` of the players, who are in the order of their ids.
void evolve_elos(auto& players, const Event& event) {
  const auto* changes = rating_changes_in(event);
  if (changes == nullptr) return;
  for (const engine::Side side : engine::kSides)
    players.at(number_of((*changes)[side].player) - 1).elos[rated_variant_in(event)] = (*changes)[side].elo;
}

}  // namespace hnefatafl::events
