#pragma once

#include <chrono>
#include <optional>

#include "engine/search/search.h"

namespace hnefatafl::engine {

using Millis = std::chrono::milliseconds;

/// The limits of a UCI `go`. With nothing set, there is no limit.
struct GoLimits {
  std::optional<int> depth{};
  std::optional<std::uint64_t> nodes{};
  std::optional<Millis> move_time{};
  BySide<std::optional<Millis>> time_left{};
  BySide<Millis> increment{};
  std::optional<int> moves_to_go{};  ///< Until the clock is filled again.

  bool operator==(const GoLimits&) const = default;
};

struct TimePlan {
  Millis deepen_until;  ///< The soft limit: no new iteration starts after it.
  Millis stop_at;       ///< The hard limit: the search is aborted.
};

/// `overhead` is what each move may cost besides the search. There is no plan if `side` has no limit of time.
std::optional<TimePlan> plan_time(const GoLimits& go_limits, Side side, Millis overhead);

/// The limits of a search whose time starts now.
SearchLimits limits_for(const GoLimits& go_limits, Side side, Millis overhead = {});

}  // namespace hnefatafl::engine
