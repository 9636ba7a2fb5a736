#pragma once

#include <functional>
#include <stop_token>

namespace hnefatafl::actors {

// Each house level has the lane of its number.
inline constexpr int kFittingLane = 0;
inline constexpr int kAnalysisLane = -1;

// The lanes of the reading pool.
inline constexpr int kRequestLane = 0;
inline constexpr int kLateCommandLane = 1;

/// Where long computations run, or reads of the disk, away from the scheduler's threads. A job reports by message.
class SearchPool {
 public:
  using Job = std::function<void(std::stop_token)>;

  virtual ~SearchPool() = default;

  /// The lanes are served round-robin, so that a long queue in one starves no other.
  virtual void submit(int lane, Job job) = 0;
};

}  // namespace hnefatafl::actors
