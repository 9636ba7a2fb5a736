#pragma once

// The leaderboard as of an earlier moment.

#include "http/api/call.h"

namespace hnefatafl::http {

Field moment_input();

/// Empty if the request has no `at`. Throws `ApiError`.
std::optional<events::Moment> chosen_moment(const Call& call);

/// Continues with the players who were on the leaderboard then, in order. Throws `ApiError`.
void with_past_ranking(Call& call, events::Moment moment, engine::Variant variant,
                       std::function<void(Call&, const std::vector<events::Ratings::Rank>&)> then);

}  // namespace hnefatafl::http
