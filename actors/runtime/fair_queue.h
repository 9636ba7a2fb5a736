#pragma once

#include <algorithm>
#include <cassert>
#include <chrono>
#include <deque>
#include <queue>
#include <unordered_map>
#include <utility>
#include <vector>

#include "actors/runtime/lane.h"

namespace hnefatafl::actors {

/// Start-time fair queuing: the next job is the oldest of the lane that has been charged least. A lane that was idle
/// starts level with the one being served, so it waits for no backlog but its own, and saves up no credit.
template <class Job>
class FairQueue {
 public:
  using Cost = std::chrono::nanoseconds;

  bool empty() const { return ready_.empty(); }

  void push(Lane lane, Job job) {
    if (lanes_.size() > most_lanes_) forget_idle_lanes();
    Entry& entry = *lanes_.try_emplace(lane).first;
    auto& [charged, jobs] = entry.second;
    jobs.push_back(std::move(job));
    if (jobs.size() > 1) return;
    charged = std::max(charged, virtual_time_);
    line_up(entry);
  }

  std::pair<Lane, Job> pop() {
    assert(!empty());
    for (;;) {
      const Place place = ready_.top();
      ready_.pop();
      auto& [lane, state] = *place.entry;
      // Lazy update: a lane that has been charged since it lined up goes back to its true place.
      if (place.charged < state.charged) {
        line_up(*place.entry);
        continue;
      }
      virtual_time_ = std::max(virtual_time_, state.charged);
      std::pair next(lane, std::move(state.jobs.front()));
      state.jobs.pop_front();
      if (!state.jobs.empty()) line_up(*place.entry);
      return next;
    }
  }

  /// A job's cost is known only once it has run.
  void charge(Lane lane, Cost cost) {
    if (const auto found = lanes_.find(lane); found != lanes_.end()) found->second.charged += cost;
  }

 private:
  static constexpr std::size_t kIdleLanesKept = 1024;

  struct State {
    Cost charged{};
    std::deque<Job> jobs;
  };

  using Entry = std::pair<const Lane, State>;

  struct Place {
    Cost charged;
    std::uint64_t order;
    Entry* entry;

    bool operator>(const Place& other) const {
      return std::pair(charged, order) > std::pair(other.charged, other.order);
    }
  };

  void line_up(Entry& entry) { ready_.push({entry.second.charged, ++lined_up_, &entry}); }

  void forget_idle_lanes() {
    std::erase_if(lanes_, [](const Entry& entry) { return entry.second.jobs.empty(); });
    most_lanes_ = 2 * lanes_.size() + kIdleLanesKept;
  }

  std::unordered_map<Lane, State, Lane::Hash> lanes_;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> ready_;  ///< Each lane that has a job, once.
  Cost virtual_time_{};
  std::uint64_t lined_up_ = 0;
  std::size_t most_lanes_ = kIdleLanesKept;
};

}  // namespace hnefatafl::actors
