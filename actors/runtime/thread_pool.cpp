#include "actors/runtime/thread_pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace hnefatafl::actors {
namespace {

constexpr int kNiceness = 10;

/// So that queue games cannot starve the rest.
constexpr int kMostUrgentInARow = 8;

}  // namespace

ThreadPool::ThreadPool(int threads, Priority priority) {
  for (int i = 0; i < threads; ++i)
    threads_.emplace_back([this, priority](const std::stop_token& stop) { work(stop, priority); });
}

void ThreadPool::submit(Lane lane, Job job) {
  {
    const std::scoped_lock lock(mutex_);
    if (stopped_) return;
    queue_of(lane).push(lane, std::move(job));
  }
  submitted_.notify_one();
}

void ThreadPool::stop() {
  std::pair<FairQueue<Job>, FairQueue<Job>> abandoned;
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    abandoned = {std::exchange(urgent_, {}), std::exchange(usual_, {})};
  }
  threads_.clear();
}

void ThreadPool::work(const std::stop_token& stop, Priority priority) {
  if (priority == Priority::low) setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!submitted_.wait(lock, stop, [this] { return !urgent_.empty() || !usual_.empty(); })) return;
    auto [lane, job] = take_job();
    lock.unlock();
    const auto began = std::chrono::steady_clock::now();
    std::exchange(job, nullptr)(stop);
    lock.lock();
    queue_of(lane).charge(lane, std::chrono::steady_clock::now() - began);
  }
}

std::pair<Lane, SearchPool::Job> ThreadPool::take_job() {
  const bool is_urgent = usual_.empty() || (!urgent_.empty() && urgent_in_a_row_ < kMostUrgentInARow);
  urgent_in_a_row_ = is_urgent && !usual_.empty() ? urgent_in_a_row_ + 1 : 0;
  return (is_urgent ? urgent_ : usual_).pop();
}

}  // namespace hnefatafl::actors
