#pragma once

#include "events/formats/log_reader.h"

namespace hnefatafl::events {

/// Judges a stored log again by today's rules: every move and capture, ending, refusal, match and rating.
/// Throws on the first event that does not follow.
void verify(
    LogReader& reader, const EventVisitor& also_visit = [](const Recorded& /*recorded*/) {});

}  // namespace hnefatafl::events
