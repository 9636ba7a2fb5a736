// How a report tells a weakness from chance.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// A share from 0 to 1, and its 95% interval.
struct Estimate {
  double share = 0;
  double low = 0;
  double high = 1;
};

/// The share of the points, by Wilson's interval, narrowed for the draws. Only `independent` of the games are evidence.
Estimate estimate_score(const Tally& tally, std::uint32_t independent);

/// Hits among chances, with the sums that say how much the hits cluster within games.
struct Rate {
  double hits = 0;
  double chances = 0;
  double hits_squared = 0;
  double hits_by_chances = 0;
  double chances_squared = 0;

  void add_game(double game_hits, double game_chances);
};

/// The Cochran-Mantel-Haenszel test: like is compared with like in each stratum, and the differences are summed.
class StratifiedTest {
 public:
  /// That `part` of the games scores less than the rest of the `whole`.
  void add_shortfall(const Tally& part, const Tally& whole);

  /// That the first rate is the higher.
  void add_excess(const Rate& rate, const Rate& baseline);
  void add_excess(const Rate& rate, double expected);

  /// In points or hits.
  double excess() const { return excess_; }

  /// Whether chance would give as much less than once in a thousand times, even to the worst of `compared` such tests.
  bool is_significant(std::size_t compared = 1) const {
    return excess_ > 0 && chance() * static_cast<double>(compared) < 1e-3;
  }

  /// Of a difference as large in the same direction, with a continuity correction.
  double chance() const;

 private:
  double excess_ = 0;
  double variance_ = 0;
};

}  // namespace hnefatafl::events
