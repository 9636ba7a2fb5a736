#pragma once

#include <functional>
#include <memory>

#include "events/log/log.h"

namespace hnefatafl::events {

/// A catch-up subscription. It pulls events and is woken at most once between pulls, so it cannot be flooded.
/// It starts at the log's snapshot, and keeps the events that it has yet to read in memory, so it must pull when woken.
class Follower {
 public:
  /// `wake` runs on the appending thread, perhaps just after this follower is gone, so it must own what it uses.
  /// A new epoch also calls it. A follower of the appended head ends with its epoch, as `Log::follow` describes.
  /// With a name, which must be a literal, it is among `Log::lags`.
  Follower(Log& log, Head head, std::function<void()> wake, std::string_view name = {});
  ~Follower();
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;

  /// What stands for the events before its first. Only until it first pulls.
  SnapshotPtr snapshot() const { return log_.snapshot(); }

  /// Visits the events of the given types up to the head. The next such event calls `wake`.
  void catch_up(EventTypes types, const EventVisitor& visit) { catch_up(types, types, visit); }

  /// The same, but only an event of the `waking` types calls `wake`.
  void catch_up(EventTypes types, EventTypes waking, const EventVisitor& visit);

  /// Moves to the head without reading, and gives it. The next event of the `waking` types calls `wake`.
  Seq skip_to_head(EventTypes waking = EventTypes::all());

  Seq cursor() const { return watch_->cursor; }

  /// The place that an answer from this follower's state depends on.
  Mark mark() const { return {cursor(), watch_->epoch}; }

 private:
  Log& log_;
  std::shared_ptr<Log::Watch> watch_;
};

/// Blocks until the mark is committed, or dropped by a failed write.
void wait_for_commit(Log& log, Mark mark);

}  // namespace hnefatafl::events
