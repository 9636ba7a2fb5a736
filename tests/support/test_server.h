#pragma once

#include <atomic>
#include <functional>

#include "actors/runtime/runtime.h"
#include "http/front_end.h"
#include "tests/support/client.h"
#include "tests/support/eventually.h"
#include "tests/support/recorded_events.h"

namespace hnefatafl::test {

/// The whole server on real threads and a free port, with a game clock that moves only when told.
class TestServer {
 public:
  explicit TestServer(events::QueueSettings settings = {}, events::Log::Commit commit = events::Log::Commit::on_append,
                      const http::Policy& policy = {}, events::PlayerLimits limits = {});
  explicit TestServer(const http::Policy& policy, events::PlayerLimits limits)
      : TestServer({}, events::Log::Commit::on_append, policy, limits) {}

  std::uint16_t port() const { return front_end_.port(); }
  events::Log& log() { return log_; }
  events::Instant now() const { return clock_.now(); }
  const actors::System& system() const { return system_; }
  caf::actor_system& actor_system() { return runtime_.actor_system(); }
  actors::SearchPool& search_pool() { return runtime_.search_pool(); }

  /// Moves the clock. No timer fires until `system().check_deadlines()`.
  void pass_unnoticed(events::Millis time) { clock_.time = clock_.now() + time; }
  void pass(events::Millis time);

  void set_memory_full(bool is_full) { is_memory_full_ = is_full; }
  void overrun_memory() { is_memory_overrun_ = true; }

 private:
  struct ManualClock : actors::Clock {
    events::Instant now() const override { return time; }
    std::atomic<events::Instant> time{kMorning};
  };

  events::Log log_;
  events::Keyring keyring_;
  ManualClock clock_;
  actors::TurnClocks turn_clocks_{log_, clock_};
  std::atomic<bool> is_memory_full_ = false;
  std::atomic<bool> is_memory_overrun_ = false;
  actors::Runtime runtime_;
  actors::Environment environment_;
  actors::System system_;
  http::FrontEnd front_end_;
};

/// Runs `job(0)` to `job(count - 1)` on threads that start together, and rethrows the first exception.
void at_once(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace hnefatafl::test
