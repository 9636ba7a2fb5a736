#pragma once

#include <string>
#include <vector>

#include "engine/rules/position.h"

namespace hnefatafl::cli {

/// A FEN a line, and comments from `#` on. An error names the file and the line.
std::vector<engine::Position> read_openings(const std::string& path, engine::Variant variant);

}  // namespace hnefatafl::cli
