#include "actors/runtime/runtime.h"

#include <caf/actor_system.hpp>
#include <caf/actor_system_config.hpp>

#include <algorithm>

#include "actors/runtime/thread_pool.h"
#include "engine/util/parallel.h"

namespace hnefatafl::actors {
namespace {

using engine::cores;

/// CAF's default workers poll for jobs, which costs 30% of a core at 20 requests a second. These sleep until woken.
struct Config : caf::actor_system_config {
  explicit Config(Runtime::Extension extend) {
    // One core is left to the HTTP thread. A worker that shared it could be preempted while holding the log's lock.
    set("scheduler.max-threads", std::clamp(cores() - 1, 1, 8));
    // An actor with a full mailbox gives way to the others after this many messages.
    set("scheduler.max-throughput", 8);
    set("work-stealing.moderate-poll-attempts", 0);
    set("work-stealing.relaxed-sleep-duration", caf::timespan{std::chrono::seconds(1)});
    if (extend != nullptr) extend(*this);
  }
};

}  // namespace

struct Runtime::Threads {
  explicit Threads(Extension extend) : config(extend) {}

  ThreadPool search_pool{std::max(1, cores() / 2)};
  ThreadPool reading_pool{1, ThreadPool::Priority::normal};
  Config config;
  caf::actor_system actor_system{config};
};

Runtime::Runtime(Extension extend) : threads_(std::make_unique<Threads>(extend)) {}

// Jobs send messages, so they stop before CAF does. Actors submit jobs, so the pools are freed after it.
Runtime::~Runtime() {
  threads_->search_pool.stop();
  threads_->reading_pool.stop();
}

caf::actor_system& Runtime::actor_system() { return threads_->actor_system; }

SearchPool& Runtime::search_pool() { return threads_->search_pool; }

SearchPool& Runtime::reading_pool() { return threads_->reading_pool; }

}  // namespace hnefatafl::actors
