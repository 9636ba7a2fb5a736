// A log on its way through the stored formats.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "events/formats/line_reader.h"
#include "events/formats/log_reader.h"

namespace hnefatafl::test {

std::vector<events::Recorded> read_all(events::LogReader&& reader);

/// What the `export` command prints.
std::string export_of(events::LogReader&& reader);

/// As if from a file.
events::LineReader lines_of(std::string_view bytes);

std::vector<events::Recorded> read_export(std::string_view bytes);

}  // namespace hnefatafl::test
