// The inputs of a route with which the organiser, or a tournament's creator, steps in.

#pragma once

#include "http/api/call.h"

namespace hnefatafl::http {

/// Leaves room for spaces and combining accents beyond the longest name.
inline constexpr int kLongestTypedName = 400;

Field tournament_input();
events::TournamentId chosen_tournament(const Call& call);

Field player_input();

/// It is required, unless made `optional`.
Field reason_input();

/// Who is acting, and for what `reason`. Throws `ApiError` for one that cannot be made public.
events::Act chosen_act(const Call& call);

}  // namespace hnefatafl::http
