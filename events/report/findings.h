// What a report says first.

#pragma once

#include "events/report/report.h"

namespace hnefatafl::events {

/// A weakness that is more than chance.
struct Finding {
  std::string_view kind;  ///< One of `kHabitNames` or `kOtherFindingNames`.
  std::string text;
  Examples examples;
  double cost = 0;  ///< Roughly in points, and only to put them in order.
};

inline constexpr std::array<std::string_view, 9> kOtherFindingNames{
    "faulty_moves", "overran", "never_fetched", "crashed", "forfeited", "side", "opponent", "opening", "version"};

inline constexpr std::size_t kMostFindings = 4;

/// The costliest first. `name_of` gives a player's name.
std::vector<Finding> findings_of(const Report& report, const std::function<std::string(PlayerId)>& name_of);

/// Sentences that claim nothing: the player's record, and which games it is of.
std::vector<std::string> summary_of(const Report& report, bool has_findings);

}  // namespace hnefatafl::events
