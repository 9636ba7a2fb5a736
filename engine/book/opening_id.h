#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/position.h"

namespace hnefatafl::engine {

/// Names a start position by a hash of it, so it is the same in every book, log and version. It is written as eight
/// consonants, which no spreadsheet takes for a number.
enum class OpeningId : std::uint64_t {};

/// The two counters of the FEN play no part. A variant's usual start is no opening.
std::optional<OpeningId> opening_of(const Position& start);

std::string name_of(OpeningId opening);

/// Ignores letter case and white space around it.
std::optional<OpeningId> parse_opening_id(std::string_view text);

}  // namespace hnefatafl::engine
