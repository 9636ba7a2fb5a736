#pragma once

#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// Reads a FEN, or a line of EPD: the board, the side to move, and operations that each end with `;`. Of those, `hmvc`
/// and `fmvn` give the counters. Chess's two dashes may follow the side, and `#` begins a comment. Throws `FenError`.
Position parse_epd(std::string_view line, Variant variant = kDefaultVariant);

}  // namespace hnefatafl::engine
