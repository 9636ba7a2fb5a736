#pragma once

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "events/support/ids.h"

namespace hnefatafl::actors {

/// Restart intensity: notices an actor that keeps dying. Thread-safe.
class CrashLoops {
 public:
  static constexpr int kDeaths = 3;
  static constexpr std::chrono::seconds kPeriod{10};

  /// Says whether that actor has now died `kDeaths` times in `kPeriod`.
  bool note_death(const std::string& actor, events::Instant now) {
    const std::scoped_lock lock(mutex_);
    while (!deaths_.empty() && now - deaths_.front().time >= kPeriod) deaths_.pop_front();
    deaths_.push_back({actor, now});
    if (std::ranges::count(deaths_, actor, &Death::actor) < kDeaths) return false;
    latest_ = deaths_.back();
    return true;
  }

  /// An actor that has been found to keep dying, until it has lived for `kPeriod`.
  std::optional<std::string> culprit(events::Instant now) const {
    const std::scoped_lock lock(mutex_);
    return latest_ && now - latest_->time < kPeriod ? std::optional(latest_->actor) : std::nullopt;
  }

 private:
  struct Death {
    std::string actor;
    events::Instant time;
  };

  mutable std::mutex mutex_;
  std::deque<Death> deaths_;
  std::optional<Death> latest_;
};

}  // namespace hnefatafl::actors
