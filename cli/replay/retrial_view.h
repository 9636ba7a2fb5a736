#pragma once

#include "cli/replay/judgement_view.h"
#include "cli/replay/retrial.h"
#include "events/formats/json_writer.h"

namespace hnefatafl::cli {

/// A line that is safe on a terminal.
std::string retrial_text(const Retrial& retrial);

void write_retrial(events::JsonWriter& json, const Retrial& retrial);

}  // namespace hnefatafl::cli
