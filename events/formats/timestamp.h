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

/// Which millisecond of its day a date without a time stands for.
enum class DayPart { first, last };

/// Reads what people type: a date, or a date and a time with or without its seconds. It is in UTC unless it has an
/// offset, whose + may have become a space in a URL.
std::optional<Instant> parse_typed_time(std::string_view text, DayPart bare_date);

/// For an error about one.
inline constexpr std::string_view kTypedTimeForms =
    "a date or a time, such as 2026-12-25, 2026-12-25T09:30 or 2026-12-25T09:30:00+01:00";

}  // namespace hnefatafl::events
