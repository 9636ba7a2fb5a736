#pragma once

// The ways in which work reaches the reactor's thread, other than through a socket.

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "actors/runtime/fair_queue.h"
#include "events/support/descriptor.h"

namespace hnefatafl::http {

using Task = std::function<void()>;
using SteadyTime = std::chrono::steady_clock::time_point;

/// Tasks from any thread. Other threads share its ownership, as they may outlive the reactor.
class Inbox {
 public:
  Inbox();

  /// Thread-safe. Once the inbox is closed, the task is dropped.
  void post(Task task);

  int fd() const { return signal_.get(); }
  void run_tasks();
  void close();

 private:
  events::Descriptor signal_;
  std::mutex mutex_;
  std::vector<Task> tasks_;
  bool closed_ = false;
};

/// Tasks for a later time. For the reactor's thread only.
class Timers {
 public:
  using Id = std::pair<SteadyTime, std::uint64_t>;

  Timers();

  Id add(SteadyTime due, Task task);
  void cancel(Id id) { tasks_.erase(id); }

  int fd() const { return timer_.get(); }
  void run_due();

 private:
  void arm();

  events::Descriptor timer_;
  std::map<Id, Task> tasks_;
  std::uint64_t added_ = 0;
  SteadyTime armed_for_ = SteadyTime::max();
};

/// The clients' tasks, which take turns by the time that they cost. For the reactor's thread only.
class Scheduler {
 public:
  void post(actors::Lane client, Task task) { tasks_.push(client, std::move(task)); }

  /// Runs tasks for a short while, after which the reactor should read its sockets. Says whether any are left.
  bool run_slice();

  void clear() { tasks_ = {}; }

 private:
  actors::FairQueue<Task> tasks_;
};

}  // namespace hnefatafl::http
