#pragma once

// OpenTafl's description of a variant and its start position.

#include <array>
#include <string>
#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::events {

/// The values of a record's result tag, in the order of `engine::Status`.
inline constexpr std::array<std::string_view, 4> kRecordResults{"?", "1", "-1", "0"};

/// This variant, from that position. The counters of the FEN have no place in it.
std::string rules_string(const engine::Position& start);

struct RecordRules {
  engine::Position start;

  /// OpenTafl cannot keep `tfr:i`: it loads and saves it as its default, a draw on a position's third appearance.
  /// Such a record is of this variant as long as no position appears three times.
  bool draws_on_repetition = false;
};

/// Throws a `BadRecord` that names each rule that differs from this variant's.
RecordRules parse_rules_string(std::string_view text);

/// Reads a position record, which lists rank 1 first unless it is inverted. Throws `BadRecord`.
engine::Position parse_position_record(std::string_view record, bool inverted, engine::Side side_to_move);

}  // namespace hnefatafl::events
