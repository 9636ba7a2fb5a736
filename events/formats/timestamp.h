#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// Such as 2026-12-25T09:30:00.000Z. The year must be from 0 to 9999.
std::array<char, 24> iso_8601_letters(Instant time);
std::string iso_8601(Instant time);

/// Reads that form, and what other tools make of it: a space for the T, any fraction, an offset for the Z.
std::optional<Instant> parse_iso_8601(std::string_view text);

}  // namespace hnefatafl::events
