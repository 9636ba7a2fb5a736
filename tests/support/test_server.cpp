#include "tests/support/test_server.h"

#include <future>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

namespace hnefatafl::test {

TestServer::TestServer(events::QueueSettings settings, events::Log::Commit commit, const http::Policy& policy,
                       events::PlayerLimits limits)
    : log_(commit),
      environment_{log_,
                   keyring_,
                   clock_,
                   turn_clocks_,
                   runtime_.search_pool(),
                   runtime_.reading_pool(),
                   settings,
                   1,
                   limits,
                   [this] { return is_memory_full_.load(); },
                   [this] { return is_memory_overrun_.load(); }},
      system_(runtime_.actor_system(), environment_),
      front_end_({.port = 0}, policy, system_, environment_, nullptr) {
  turn_clocks_.start();
}

void TestServer::pass(events::Millis time) {
  pass_unnoticed(time);
  system_.check_deadlines();
}

void at_once(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::latch ready(static_cast<std::ptrdiff_t>(count));
  std::vector<std::future<void>> jobs;
  jobs.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    jobs.push_back(std::async(std::launch::async, [&, i] {
      ready.arrive_and_wait();
      job(i);
    }));
  }
  for (auto& running : jobs) running.get();
}

}  // namespace hnefatafl::test
