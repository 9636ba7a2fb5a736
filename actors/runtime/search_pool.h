#pragma once

#include <functional>
#include <stop_token>

#include "actors/runtime/lane.h"

namespace hnefatafl::actors {

/// Where long computations run, or reads of the disk, away from the scheduler's threads. A job reports by message, and
/// must not throw.
class SearchPool {
 public:
  using Job = std::function<void(std::stop_token)>;

  virtual ~SearchPool() = default;

  /// The lanes take turns by the time that they cost, but those of queue games come first: a person may be waiting.
  virtual void submit(Lane lane, Job job) = 0;
};

}  // namespace hnefatafl::actors
