#pragma once

#include "http/api/field.h"

namespace hnefatafl::http {

/// What `events::write_event` writes: a union by `type`, made from each event's own `each_field`.
Field event_shape();

}  // namespace hnefatafl::http
