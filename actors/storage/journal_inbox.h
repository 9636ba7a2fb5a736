#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>

namespace hnefatafl::events {
class Journal;
}

namespace hnefatafl::actors {

/// The journal writer's work queue. Ownership is shared, since its users may start sooner or stop later. Thread-safe.
class JournalInbox {
 public:
  /// It must not throw.
  using Job = std::function<void(events::Journal&)>;

  /// Runs the job on the writer's thread, once the events appended so far are committed or dropped.
  void submit(Job job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_one();
  }

  void announce_events() {
    const std::scoped_lock lock(mutex_);
    has_events_ = true;
    changed_.notify_one();
  }

  // For the writer.

  void wait_for_work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [this] { return std::exchange(has_events_, false) || !jobs_.empty(); });
  }

  /// Null if there is none.
  Job take_job() {
    const std::scoped_lock lock(mutex_);
    if (jobs_.empty()) return nullptr;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool has_events_ = false;
  std::deque<Job> jobs_;
};

}  // namespace hnefatafl::actors
