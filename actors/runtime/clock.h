#pragma once

#include <algorithm>
#include <chrono>

#include "events/support/ids.h"

namespace hnefatafl::actors {

class Clock {
 public:
  virtual ~Clock() = default;

  /// Thread-safe, and never goes back.
  virtual events::Instant now() const = 0;
};

/// The calendar time at start-up plus the monotonic time since, so that setting the date moves no deadline.
class SteadyClock final : public Clock {
 public:
  /// A log goes on from its last event's time, even if the date has been set back since.
  explicit SteadyClock(events::Instant earliest)
      : calendar_start_(std::max(std::chrono::floor<events::Millis>(std::chrono::system_clock::now()), earliest)) {}

  events::Instant now() const override {
    return calendar_start_ + std::chrono::floor<events::Millis>(std::chrono::steady_clock::now() - steady_start_);
  }

 private:
  events::Instant calendar_start_;
  std::chrono::steady_clock::time_point steady_start_ = std::chrono::steady_clock::now();
};

}  // namespace hnefatafl::actors
