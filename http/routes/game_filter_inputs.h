#pragma once

// The filters of Games, for any route that picks games.

#include <functional>
#include <vector>

#include "http/api/call.h"

namespace hnefatafl::http {

/// A route declares `player` and `limit` itself, beside these.
std::vector<Field> game_filter_inputs(events::OutcomeFilters by_outcome = events::OutcomeFilters::offered);

/// Throws `ApiError`.
events::GameFilter chosen_game_filter(const Call& call);

/// Empty if the request has no `opening`. Throws `ApiError`.
std::optional<events::Opening> chosen_opening(const Inputs& inputs);

/// Continues with the newest games that pass the filter, from memory and the archive. For more than a page of them, ask
/// again with `before`.
void with_games(Call& call, const events::GameFilter& filter,
                std::function<void(Call&, const std::vector<events::GameSummary>&)> then);

}  // namespace hnefatafl::http
