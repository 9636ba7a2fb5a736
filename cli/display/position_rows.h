#pragma once

// Training data: a row for each move of a game, with the position that it was played in.

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "events/accounts/accounts.h"

namespace hnefatafl::cli {

enum class RowFormat { jsonl, csv };
inline constexpr std::array<std::string_view, 2> kRowFormatNames{"jsonl", "csv"};

/// The line of column names, if the format has one.
std::string_view position_heading(RowFormat format);

/// The events are those of one game. Scores and results are for the side that moves.
std::string position_rows(std::span<const events::Recorded> events, const events::Accounts& accounts, RowFormat format);

}  // namespace hnefatafl::cli
