#include "http/api/heartbeat.h"

#include <fmt/core.h>

#include "actors/runtime/diagnostics.h"

namespace hnefatafl::http {
namespace {

/// A client whose own backlog is longer than this holds up nobody's flag.
constexpr std::chrono::seconds kLongestHold{5};

}  // namespace

void Heartbeat::beat() {
  timers_.add(std::chrono::steady_clock::now() + actors::kBeatPeriod, [this] { beat(); });
  if (const auto stall = clocks_.beat()) {
    system_.check_deadlines();
    report(actors::Severity::warning,
           fmt::format("the server stalled for {:.3f} s, which is on no clock; active games: {}",
                       std::chrono::duration<double>(*stall).count(), clocks_.active_games()));
  }
  const events::Instant now = clocks_.time().now();
  beats_.push_back(std::make_shared<const events::Instant>(now));
  // The watermark stays a beat behind, in which what had arrived by then is accepted and read.
  while (beats_.size() > 2 && (beats_.front().use_count() == 1 || now - *beats_.front() > kLongestHold))
    beats_.pop_front();
  clocks_.time().raise_watermark(*beats_.front());
}

}  // namespace hnefatafl::http
