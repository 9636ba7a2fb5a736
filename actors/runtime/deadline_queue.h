#pragma once

#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "events/support/ids.h"

namespace hnefatafl::actors {

/// One replaceable deadline for each key, behind a single timer.
template <class Key>
class DeadlineQueue {
 public:
  using Time = events::Instant;

  void set(Key key, Time deadline) {
    erase(key);
    deadlines_.emplace(key, deadline);
    order_.emplace(deadline, key);
  }

  /// Keeps the key's deadline if that is sooner.
  void bring_forward(Key key, Time deadline) {
    if (const auto found = deadlines_.find(key); found == deadlines_.end() || deadline < found->second)
      set(key, deadline);
  }

  void erase(Key key) {
    if (const auto entry = deadlines_.extract(key)) order_.erase({entry.mapped(), key});
  }

  /// Removes and returns a key whose deadline has come.
  std::optional<Key> pop_due(Time now) {
    if (order_.empty() || order_.begin()->first > now) return std::nullopt;
    const Key key = order_.begin()->second;
    erase(key);
    return key;
  }

  /// When the owner's timer must fire, unless it is already set for that time or sooner.
  std::optional<Time> timer_to_set() {
    if (order_.empty() || (timer_ && *timer_ <= order_.begin()->first)) return std::nullopt;
    timer_ = order_.begin()->first;
    return timer_;
  }

  /// Ignores a stale timer, one that a sooner timer has replaced. Otherwise timers would multiply.
  void timer_fired(Time set_for) {
    if (timer_ && *timer_ <= set_for) timer_.reset();
  }

 private:
  std::unordered_map<Key, Time> deadlines_;
  std::set<std::pair<Time, Key>> order_;
  std::optional<Time> timer_;
};

}  // namespace hnefatafl::actors
