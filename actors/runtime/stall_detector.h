#pragma once

#include <chrono>
#include <utility>

namespace hnefatafl::actors {

/// How often whatever times players shows that it is running.
inline constexpr std::chrono::milliseconds kBeatPeriod{20};

/// A longer gap between two beats is a stall, and none of it is on any clock.
inline constexpr std::chrono::milliseconds kLongestGap{50};

/// A shorter stall is given back without a record, since a busy machine has many.
inline constexpr std::chrono::milliseconds kShortestRecordedStall{250};

/// Pause detection by heartbeat. It keeps a time that stands still while the beats are overdue, whether the process
/// was stopped or the beating thread was busy.
template <class Time>
class StallDetector {
 public:
  using Duration = typename Time::duration;

  explicit StallDetector(Time now) : last_beat_(now) {}

  /// Gives the length of the stall that this beat ends, or zero.
  Duration beat(Time now) {
    const Duration gap = now - std::exchange(last_beat_, now);
    if (gap <= kLongestGap) return {};
    stalled_ += gap;
    return gap;
  }

  /// When a gap turns out to be a stall, this goes back to the gap's beginning.
  Time without_stalls(Time now) const { return (now - last_beat_ > kLongestGap ? last_beat_ : now) - stalled_; }

  Duration stalled() const { return stalled_; }

 private:
  Time last_beat_;
  Duration stalled_{};
};

}  // namespace hnefatafl::actors
