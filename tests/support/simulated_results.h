// Tournaments between players of known strength, with results drawn by lot, to see whether the statistics hold.

#pragma once

#include <array>
#include <string_view>

#include "engine/util/rng.h"

namespace hnefatafl::test {

/// How games go, apart from who is stronger. Neither number changes a pair's expected score.
struct Style {
  std::string_view name;
  double draws = 0;  ///< The share of draws between equals from an even opening.
  double bias = 0;   ///< How far an opening can favour a side: from 0, not at all, to 1, a sure win between equals.
  bool is_mixed = false;  ///< Whether every other player never draws.
};

inline constexpr Style kFewDraws{"few draws", 0.05, 0.2};
inline constexpr Style kManyDraws{"many draws", 0.7, 0.2};
inline constexpr Style kOneSided{"one-sided openings", 0.3, 1};
inline constexpr Style kMixed{"mixed styles", 0.9, 0.2, true};
inline constexpr std::array kStyles{kFewDraws, kManyDraws, kOneSided, kMixed};

/// The half points of a pair for a player who is `elo` better.
unsigned play_pair(double elo, const Style& style, engine::Rng& rng);

struct Design {
  enum class Format { round_robin, gauntlet, swiss };

  std::string_view name;
  Format format = Format::round_robin;
  std::uint32_t players = 2;
  std::uint32_t rounds = 1;
};

inline constexpr Design kMatch{"match"};
inline constexpr Design kSmallRoundRobin{"round robin of 4", Design::Format::round_robin, 4};
inline constexpr Design kLargeRoundRobin{"round robin of 16", Design::Format::round_robin, 16};
inline constexpr Design kGauntlet{"gauntlet of 8", Design::Format::gauntlet, 8};
inline constexpr Design kSwiss{"Swiss of 40, 6 rounds", Design::Format::swiss, 40, 6};
inline constexpr Design kSmallSwiss{"Swiss of 12, 4 rounds", Design::Format::swiss, 12, 4};
inline constexpr std::array kDesigns{kMatch, kSmallRoundRobin, kLargeRoundRobin, kGauntlet, kSwiss, kSmallSwiss};

struct Scenario {
  Design design;
  Style style;
  std::uint32_t pairs = 1;  ///< In each meeting.
  double range = 0;         ///< In Elo, from the weakest player to the strongest. The rest lie evenly between.

  /// Whether every player has ten pairs. With fewer, an interval may be wider than it need be, or blank.
  bool has_evidence() const;
};

struct Coverage {
  int ratings = 0;
  int intervals = 0;  ///< The other ratings have a blank error.
  int misses = 0;

  double percent_missed() const { return intervals == 0 ? 0 : 100.0 * misses / intervals; }
  double percent_blank() const { return 100 - 100.0 * intervals / ratings; }
};

/// Plays the scenario until it has given that many ratings.
Coverage coverage_in(const Scenario& scenario, int ratings, engine::Rng& rng);

}  // namespace hnefatafl::test
