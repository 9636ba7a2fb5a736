#pragma once

// Replies use the same JSON writer as exports.

#include "events/formats/json_writer.h"

namespace hnefatafl::http {

using events::json_object;  // NOLINT(misc-unused-using-decls)
using events::JsonWriter;   // NOLINT(misc-unused-using-decls)
using events::RawJson;      // NOLINT(misc-unused-using-decls)
using events::to_json;      // NOLINT(misc-unused-using-decls)

}  // namespace hnefatafl::http
