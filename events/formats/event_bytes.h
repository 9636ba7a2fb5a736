// An event as bytes, without its seq. docs/events.md gives the layout.

#pragma once

#include "events/formats/bytes.h"

namespace hnefatafl::events {

/// `previous` is the time of the event before it in the same bytes.
void put_event(ByteWriter& bytes, const Recorded& recorded, Instant previous);

/// Replaces the time and the event of `recorded`, which holds the event before it. Throws `BadRecord`.
void take_event(ByteReader& bytes, int version, Recorded& recorded);

}  // namespace hnefatafl::events
