#include "http/transport/event_loop.h"

#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include <exception>
#include <string>

#include "actors/runtime/diagnostics.h"

namespace hnefatafl::http {
namespace {

constexpr std::chrono::microseconds kSlice{300};

/// An exception in one task must not skip the tasks behind it.
void run(const Task& task) {
  try {
    task();
  } catch (const std::exception& error) {
    actors::report(actors::Severity::error, std::string("a task of the HTTP thread failed: ") + error.what());
  }
}

/// An eventfd and a timerfd each hold a counter, and stay readable until it is read.
void reset_counter(const events::Descriptor& descriptor) {
  eventfd_t ignored = 0;
  eventfd_read(descriptor.get(), &ignored);
}

}  // namespace

Inbox::Inbox() : signal_(events::Descriptor::checked(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), "eventfd")) {}

void Inbox::post(Task task) {
  {
    const std::scoped_lock lock(mutex_);
    if (closed_) return;
    tasks_.push_back(std::move(task));
    if (tasks_.size() > 1) return;
  }
  eventfd_write(signal_.get(), 1);
}

void Inbox::run_tasks() {
  reset_counter(signal_);
  std::vector<Task> tasks;
  {
    const std::scoped_lock lock(mutex_);
    tasks.swap(tasks_);
  }
  for (const Task& task : tasks) run(task);
}

void Inbox::close() {
  std::vector<Task> dropped;
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  dropped.swap(tasks_);
}

Timers::Timers()
    : timer_(
          events::Descriptor::checked(timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC), "timerfd_create")) {}

Timers::Id Timers::add(SteadyTime due, Task task) {
  const Id id{due, ++added_};
  tasks_.emplace(id, std::move(task));
  arm();
  return id;
}

void Timers::run_due() {
  reset_counter(timer_);
  const SteadyTime now = std::chrono::steady_clock::now();
  while (!tasks_.empty() && tasks_.begin()->first.first <= now) run(tasks_.extract(tasks_.begin()).mapped());
  armed_for_ = SteadyTime::max();
  arm();
}

void Timers::arm() {
  if (tasks_.empty() || tasks_.begin()->first.first >= armed_for_) return;
  armed_for_ = tasks_.begin()->first.first;
  const auto since_epoch = armed_for_.time_since_epoch();
  const auto seconds = std::chrono::floor<std::chrono::seconds>(since_epoch);
  const itimerspec setting{{}, {seconds.count(), std::chrono::nanoseconds(since_epoch - seconds).count()}};
  timerfd_settime(timer_.get(), TFD_TIMER_ABSTIME, &setting, nullptr);
}

bool Scheduler::run_slice() {
  SteadyTime now = std::chrono::steady_clock::now();
  for (const SteadyTime end = now + kSlice; !tasks_.empty() && now < end;) {
    const auto [client, task] = tasks_.pop();
    run(task);
    const SteadyTime began = std::exchange(now, std::chrono::steady_clock::now());
    tasks_.charge(client, now - began);
  }
  return !tasks_.empty();
}

}  // namespace hnefatafl::http
