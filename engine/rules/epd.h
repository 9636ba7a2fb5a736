#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// Reads a FEN, or a line of EPD: the board, the side to move, and operations that each end with `;`. Of those, `hmvc`
/// and `fmvn` give the counters. Chess's two dashes may follow the side, and `#` begins a comment. Throws `FenError`.
Position parse_epd(std::string_view line, Variant variant = kDefaultVariant);

/// What follows that opcode in a line of EPD, without its quotes.
std::optional<std::string_view> epd_operands(std::string_view line, std::string_view opcode);

/// The position as EPD, to which more operations can be added.
std::string to_epd(const Position& position);

}  // namespace hnefatafl::engine
