#pragma once

#include <string>

#include "events/formats/json_fields.h"

namespace hnefatafl::cli {

/// A reply of Report, for a terminal.
std::string report_text(const events::JsonFields& report);

}  // namespace hnefatafl::cli
