#pragma once

#include <functional>
#include <memory>

#include "events/log/log.h"

namespace hnefatafl::events {

/// A subscriber's cursor. It pulls events and is woken at most once between pulls, so it cannot be flooded.
class Follower {
 public:
  /// `wake` runs on the appending thread, perhaps just after this follower is gone, so it must own what it uses.
  Follower(Log& log, Head head, std::function<void()> wake);
  ~Follower();
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;

  /// Visits the events of the given types up to the head. The next such event calls `wake`.
  void catch_up(EventTypes types, const EventVisitor& visit);

  Seq cursor() const { return cursor_; }

 private:
  Log& log_;
  std::shared_ptr<Log::Watch> watch_;
  Seq cursor_ = 0;
};

}  // namespace hnefatafl::events
