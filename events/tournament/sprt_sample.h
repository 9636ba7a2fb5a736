#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "events/tournament/events.h"

namespace hnefatafl::events {

/// The first player's half points from a pair of games, unless one was forfeited.
using PairScore = std::optional<unsigned>;

/// The pairs of a match, in the order that they began. An SPRT takes them in that order, so that its verdict depends
/// neither on the concurrency nor on which games are short.
class SprtSample {
 public:
  /// A reorder buffer: a pair that ends early is counted only after those before it.
  void add(std::uint32_t pair, PairScore score);

  /// Leaves a pair out for good, whether or not it has ended. An earlier `judge` then no longer holds.
  void drop(std::uint32_t pair);

  std::size_t size() const { return scores_.size(); }
  const engine::Pentanomial& counts() const { return counts_; }

  /// How the test stands: at the first pair that gives a verdict, or else after the last. To save time, it passes over
  /// the first `undecided` pairs, which must be known to give none.
  SprtEnded judge(TournamentId tournament, const engine::Sprt& sprt, std::size_t undecided = 0) const;

  /// For snapshots.
  static void with_members(auto& self, auto visit) {
    auto& [scores, counts, early] = self;
    visit(scores, counts, early);
  }

 private:
  static constexpr std::uint8_t kLeftOut = 5;

  std::vector<std::uint8_t> scores_;  ///< By pair.
  engine::Pentanomial counts_;
  std::map<std::uint32_t, PairScore> early_;
};

}  // namespace hnefatafl::events
