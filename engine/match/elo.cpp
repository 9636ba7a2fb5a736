#include "engine/match/elo.h"

#include <cmath>

namespace hnefatafl::engine {

BySide<int> elo_changes(BySide<int> ratings, Status result) {
  double score = 0.5;
  if (result != Status::draw) score = result == Status::attackers_win ? 1 : 0;
  const double expected = 1 / (1 + std::pow(10, (ratings.defenders - ratings.attackers) / 400.0));
  const auto gain = static_cast<int>(std::lround(kEloKFactor * (score - expected)));
  return {gain, -gain};
}

}  // namespace hnefatafl::engine
