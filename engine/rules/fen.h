#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

inline constexpr std::string_view kStartFen = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1";

class FenError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Ignores letter case and extra white space; the two counters may be left out. Throws `FenError`.
Position parse_fen(std::string_view fen);

/// The same for a FEN from a log, whose counters need not keep to today's rules.
Position parse_stored_fen(std::string_view fen);

std::string to_fen(const Position& position);

/// The board as rows of `A`, `D`, `K` and `.`, rank 9 first.
std::array<std::string, kBoardSize> board_rows(const Position& position);

const Position& start_position();

}  // namespace hnefatafl::engine
