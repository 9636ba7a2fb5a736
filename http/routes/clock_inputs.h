#pragma once

// The clock of a tournament or a challenge.

#include "events/game/time_control.h"
#include "http/api/inputs.h"

namespace hnefatafl::http {

Field time_control_input();
Field move_time_input();

/// Throws `ApiError`.
events::TimeControl chosen_clock(const Inputs& inputs);

}  // namespace hnefatafl::http
