#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// Judges what an event of a whole log means for the tournaments, once the intake has found it sound. Throws the cause
/// alone, as a `BadRecord`.
void judge_for_tournaments(const Tournaments& before, const Event& event);

}  // namespace hnefatafl::events
