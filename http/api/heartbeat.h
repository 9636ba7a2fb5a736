#pragma once

#include <deque>
#include <memory>

#include "actors/system.h"
#include "http/transport/event_loop.h"

namespace hnefatafl::http {

/// Drives the listening clock from the HTTP thread: it beats, so that a stall is noticed, and raises the watermark as
/// the requests that have been read are sent on.
class Heartbeat {
 public:
  /// Holds the watermark back while it lives.
  using Hold = std::shared_ptr<const events::Instant>;

  Heartbeat(Timers& timers, actors::TurnClocks& clocks, const actors::System& system)
      : timers_(timers), clocks_(clocks), system_(system) {}

  /// Beats now, and from then on.
  void beat();

  /// For a request that has just been read.
  Hold hold() const { return beats_.empty() ? nullptr : beats_.back(); }

 private:
  Timers& timers_;
  actors::TurnClocks& clocks_;
  const actors::System& system_;
  std::deque<Hold> beats_;  ///< Their listening times, from the watermark on.
};

}  // namespace hnefatafl::http
