#pragma once

// An event as a JSON object, the same in an export and in the Events reply.

#include "events/audit/log_validator.h"
#include "events/formats/json_fields.h"
#include "events/formats/json_writer.h"

namespace hnefatafl::events {

/// `order` is that of the event's game just before it. Only a move and its note need one.
void write_event(JsonWriter& json, const Recorded& recorded, const Accounts& accounts,
                 const std::optional<MoveOrder>& order);

/// Reads the event that comes next in `validator`, without admitting it. Throws `BadRecord`.
Recorded read_event(const JsonFields& object, LogValidator& validator);

}  // namespace hnefatafl::events
