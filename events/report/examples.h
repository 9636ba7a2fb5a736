#pragma once

#include <algorithm>
#include <vector>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// A game as it stood after so many moves.
struct GamePly {
  GameId game{};
  std::uint32_t ply = 0;

  bool operator==(const GamePly&) const = default;
};

/// The few plies that a line of a report points to, one from a game: the most telling, and of those the newest.
class Examples {
 public:
  static constexpr std::size_t kMost = 5;

  struct Ranked {
    GamePly at;
    std::int64_t weight = 0;
  };

  void add(GamePly at, std::int64_t weight = 0) {
    const auto rank = [](const Ranked& each) { return std::pair(each.weight, each.at.game); };
    const Ranked example{at, weight};
    const auto same = std::ranges::find(kept_, at.game, [](const Ranked& each) { return each.at.game; });
    if (same != kept_.end() && same->weight >= weight) return;
    if (same != kept_.end()) kept_.erase(same);
    kept_.insert(std::ranges::upper_bound(kept_, rank(example), std::greater(), rank), example);
    if (kept_.size() > kMost) kept_.pop_back();
  }

  void add(const Examples& more) {
    for (const Ranked& each : more.kept_) add(each.at, each.weight);
  }

  const std::vector<Ranked>& ranked() const { return kept_; }

 private:
  std::vector<Ranked> kept_;
};

/// The games in which something happened.
struct Incidence {
  std::uint32_t games = 0;
  Examples examples{};

  void add(GamePly at) {
    ++games;
    examples.add(at);
  }
};

}  // namespace hnefatafl::events
