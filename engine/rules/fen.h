#pragma once

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

inline constexpr std::string_view kStartFen = rules_of(kDefaultVariant).start_fen;

class FenError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Ignores letter case and extra white space; the two counters may be left out. Throws `FenError`.
Position parse_fen(std::string_view fen, Variant variant = kDefaultVariant);

/// The same for a FEN from a log, which need not keep to any variant's rules. The caller sets the variant.
Position parse_stored_fen(std::string_view fen);

std::string to_fen(const Position& position);

/// The board as rows of `A`, `D`, `K` and `.`, rank 9 first.
std::array<std::string, kBoardSize> board_rows(const Position& position);

const Position& start_position(Variant variant = kDefaultVariant);

}  // namespace hnefatafl::engine
