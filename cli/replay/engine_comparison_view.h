#pragma once

#include "cli/replay/engine_comparison.h"
#include "cli/replay/judgement_view.h"
#include "events/formats/json_writer.h"

namespace hnefatafl::cli {

/// A line that is safe on a terminal.
std::string comparison_text(const EngineComparison& comparison);

void write_comparison(events::JsonWriter& json, const EngineComparison& comparison);

}  // namespace hnefatafl::cli
