#pragma once

#include <chrono>

#include "actors/runtime/stall_detector.h"

namespace hnefatafl::actors {

/// Times an engine, leaving out the stalls of the thread that waits for it. Each reading is a beat, so read it at least
/// every `kBeatPeriod`.
class Stopwatch {
 public:
  using Clock = std::chrono::steady_clock;

  Clock::duration elapsed() {
    const Clock::time_point now = Clock::now();
    detector_.beat(now);
    return detector_.without_stalls(now) - start_;
  }

  /// Up to the last reading.
  Clock::duration stalled() const { return detector_.stalled(); }

 private:
  Clock::time_point start_ = Clock::now();
  StallDetector<Clock::time_point> detector_{start_};
};

}  // namespace hnefatafl::actors
