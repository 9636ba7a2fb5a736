#pragma once

#include <functional>
#include <stop_token>

namespace hnefatafl::actors {

/// Where long computations run, away from the scheduler's threads. A job reports by message.
class SearchPool {
 public:
  using Job = std::function<void(std::stop_token)>;

  virtual ~SearchPool() = default;
  virtual void submit(Job job) = 0;
};

}  // namespace hnefatafl::actors
