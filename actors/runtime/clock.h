#pragma once

#include <chrono>

#include "events/ids.h"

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
  events::Instant now() const override {
    return std::chrono::floor<events::Millis>(calendar_start_ + (std::chrono::steady_clock::now() - steady_start_));
  }

 private:
  std::chrono::system_clock::time_point calendar_start_ = std::chrono::system_clock::now();
  std::chrono::steady_clock::time_point steady_start_ = std::chrono::steady_clock::now();
};

}  // namespace hnefatafl::actors
