// A log on its way through the stored formats.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "events/formats/line_reader.h"
#include "events/formats/log_reader.h"
#include "events/log/log.h"

namespace hnefatafl::test {

std::vector<events::Recorded> read_all(events::LogReader&& reader);

/// Gives a new folder a journal of the whole log, and no index.
void write_journal(const std::string& folder, const events::Log& log);

/// What the `export` command prints.
std::string export_of(events::LogReader&& reader);

/// As if from a file.
events::LineReader lines_of(std::string_view bytes);

std::vector<events::Recorded> read_export(std::string_view bytes);

}  // namespace hnefatafl::test
