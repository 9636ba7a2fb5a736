// What tells apart entrants with equal points. docs/statistics.md defines each.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

enum class TieBreak : std::uint8_t { head_to_head, sonneborn_berger, buchholz };
inline constexpr std::array<std::string_view, 3> kTieBreakNames{"headToHead", "sonnebornBerger", "buchholz"};
constexpr Names names_of(TieBreak) { return kTieBreakNames; }

/// Those that apply, the weightiest first.
std::span<const TieBreak> tie_breaks_of(TournamentFormat format);

/// By `TieBreak`. They are sums of quarters, so they compare exactly. One that does not apply is empty.
using TieBreakScores = std::array<std::optional<double>, kTieBreakNames.size()>;

/// For each entrant. The second of a meeting scores what the first does not.
std::vector<TieBreakScores> score_tie_breaks(const Tournament& tournament);

}  // namespace hnefatafl::events
