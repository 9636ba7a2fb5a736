#include "engine/match/pairing.h"

#include <algorithm>
#include <cassert>
#include <span>

namespace hnefatafl::engine {
namespace {

/// Backtracking could take for ever on a field in which most have met.
constexpr int kMostTries = 200'000;

class SwissSearch {
 public:
  explicit SwissSearch(const std::function<bool(std::uint32_t, std::uint32_t)>& have_met) : have_met_(have_met) {}

  /// Backtracking search for a round without a rematch. Leaves the order as it was if it fails.
  bool pair_up(std::span<std::uint32_t> rest) {
    if (rest.empty()) return true;
    for (auto opponent = rest.begin() + 1; opponent != rest.end() && ++tries_ < kMostTries; ++opponent) {
      if (have_met_(rest.front(), *opponent)) continue;
      std::rotate(rest.begin() + 1, opponent, opponent + 1);
      if (pair_up(rest.subspan(2))) return true;
      std::rotate(rest.begin() + 1, rest.begin() + 2, opponent + 1);
    }
    return false;
  }

 private:
  const std::function<bool(std::uint32_t, std::uint32_t)>& have_met_;
  int tries_ = 0;
};

}  // namespace

// The circle method: in round r, two players meet if their numbers add up to 2r, and the last seat takes who is left.
std::vector<Pairing> round_robin(std::uint32_t players) {
  const std::uint32_t rounds = players - 1 + players % 2;
  std::vector<Pairing> pairings;
  for (std::uint32_t round = 0; players > 0 && round < rounds; ++round) {
    if (players % 2 == 0) pairings.emplace_back(round, players - 1);
    for (std::uint32_t gap = 1; gap <= rounds / 2; ++gap)
      pairings.emplace_back(std::minmax({(round + gap) % rounds, (round + rounds - gap) % rounds}));
  }
  return pairings;
}

std::vector<std::uint32_t> swiss_round(std::vector<std::uint32_t> ranked,
                                       const std::function<bool(std::uint32_t, std::uint32_t)>& have_met) {
  assert(ranked.size() % 2 == 0);
  if (SwissSearch(have_met).pair_up(ranked)) return ranked;
  // Greedy fallback, which allows rematches.
  for (auto player = ranked.begin(); player != ranked.end(); player += 2) {
    const auto opponent = std::find_if(player + 1, ranked.end(), [&](auto other) { return !have_met(*player, other); });
    if (opponent != ranked.end()) std::rotate(player + 1, opponent, opponent + 1);
  }
  return ranked;
}

}  // namespace hnefatafl::engine
