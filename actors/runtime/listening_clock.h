#pragma once

#include <mutex>
#include <optional>

#include "actors/runtime/clock.h"
#include "actors/runtime/stall_detector.h"

namespace hnefatafl::actors {

/// When a request was read, in listening time.
struct Arrival {
  events::Instant time;
  events::Instant heard_until;  ///< The watermark then: nobody else's request from before this is behind it.
};

/// Listening time: a clock less the stalls of the thread that reads requests. Players are timed by it. Until that
/// thread first beats, it is the plain clock. Thread-safe.
class ListeningClock {
 public:
  explicit ListeningClock(const Clock& clock) : clock_(clock) {}

  events::Instant now() const { return arrival().time; }

  /// A watermark: every request that arrived before this has been sent to the actors. Deadlines are judged by it.
  events::Instant heard_until() const { return arrival().heard_until; }

  /// Of a request that is read now.
  Arrival arrival() const {
    const std::scoped_lock lock(mutex_);
    const events::Instant now = clock_.now();
    return detector_ ? Arrival{detector_->without_stalls(now), heard_until_} : Arrival{now, now};
  }

  /// Call it every `kBeatPeriod`. Gives the length of the stall that it ends, or zero.
  events::Millis beat() {
    const std::scoped_lock lock(mutex_);
    const events::Instant now = clock_.now();
    if (!detector_) heard_until_ = now;
    return (detector_ ? *detector_ : detector_.emplace(now)).beat(now);
  }

  void raise_watermark(events::Instant heard_until) {
    const std::scoped_lock lock(mutex_);
    heard_until_ = heard_until;
  }

 private:
  const Clock& clock_;
  mutable std::mutex mutex_;
  std::optional<StallDetector<events::Instant>> detector_;
  events::Instant heard_until_;
};

}  // namespace hnefatafl::actors
