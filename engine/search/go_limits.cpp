#include "engine/search/go_limits.h"

#include <algorithm>

namespace hnefatafl::engine {
namespace {

/// The clock is always shared out as if this many moves were left, so it never runs down however long the game is.
constexpr int kMoveHorizon = 24;

TimePlan plan_on_clock(Millis left, Millis increment, int moves, Millis overhead) {
  const Millis share = std::max(left + increment * (moves - 1) - overhead * (moves + 2), Millis{0}) / moves;
  const Millis stop_at = std::min(share * 3, std::max(left - overhead, Millis{0}) / 2);
  return {std::min(share * 2 / 3, stop_at), stop_at};
}

}  // namespace

std::optional<TimePlan> plan_time(const GoLimits& go_limits, Side side, Millis overhead) {
  std::optional<TimePlan> plan;
  if (const auto left = go_limits.time_left[side]) {
    const int moves = std::min(go_limits.moves_to_go.value_or(kMoveHorizon), kMoveHorizon);
    plan = plan_on_clock(*left, go_limits.increment[side], moves, overhead);
  }
  if (!go_limits.move_time) return plan;
  const Millis most = *go_limits.move_time - std::min(overhead, *go_limits.move_time / 10);
  return plan ? TimePlan{std::min(plan->deepen_until, most), std::min(plan->stop_at, most)} : TimePlan{most, most};
}

SearchLimits limits_for(const GoLimits& go_limits, Side side, Millis overhead) {
  using Clock = std::chrono::steady_clock;
  SearchLimits limits;
  limits.depth = go_limits.depth.value_or(limits.depth);
  limits.nodes = go_limits.nodes.value_or(limits.nodes);
  if (const auto plan = plan_time(go_limits, side, overhead)) {
    const Clock::time_point start = Clock::now();
    limits.must_stop = [end = start + plan->stop_at] { return Clock::now() >= end; };
    limits.goes_deeper = [end = start + plan->deepen_until](const SearchReport& report) {
      return !report.is_settled() && Clock::now() < end;
    };
  }
  return limits;
}

}  // namespace hnefatafl::engine
