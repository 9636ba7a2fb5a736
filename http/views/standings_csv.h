// Standings for a spreadsheet. They are made from the Tournament reply, so the route and the commands give the same.

#pragma once

#include <string>
#include <vector>

#include "events/formats/json_fields.h"

namespace hnefatafl::http {

/// A header and a line for each entrant. The last has no line feed.
std::string standings_csv(const events::JsonFields& tournament);

/// Elo, its error and the likelihood of superiority in percent, each `missing` if there is none.
std::vector<std::string> rating_cells(const events::JsonFields& rating, const std::string& missing);
std::vector<std::string> cells_against(const events::JsonFields& entrant, std::string_view name,
                                       const std::string& missing);

/// A user's text as a quoted cell.
std::string csv_text(std::string_view text);

}  // namespace hnefatafl::http
