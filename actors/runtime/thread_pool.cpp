#include "actors/runtime/thread_pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace hnefatafl::actors {
namespace {

constexpr int kNiceness = 10;

}  // namespace

ThreadPool::ThreadPool(int threads, Priority priority) {
  for (int i = 0; i < threads; ++i)
    threads_.emplace_back([this, priority](const std::stop_token& stop) { work(stop, priority); });
}

void ThreadPool::submit(int lane, Job job) {
  {
    const std::scoped_lock lock(mutex_);
    if (stopped_) return;
    lanes_[lane].push_back(std::move(job));
  }
  submitted_.notify_one();
}

void ThreadPool::stop() {
  decltype(lanes_) abandoned;
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    abandoned.swap(lanes_);
  }
  threads_.clear();
}

void ThreadPool::work(const std::stop_token& stop, Priority priority) {
  if (priority == Priority::low) setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!submitted_.wait(lock, stop, [this] { return !lanes_.empty(); })) return;
    const Job job = take_job();
    lock.unlock();
    job(stop);
  }
}

SearchPool::Job ThreadPool::take_job() {
  auto lane = lanes_.upper_bound(last_lane_);
  if (lane == lanes_.end()) lane = lanes_.begin();
  auto& [number, jobs] = *lane;
  last_lane_ = number;
  Job job = std::move(jobs.front());
  jobs.pop_front();
  if (jobs.empty()) lanes_.erase(lane);
  return job;
}

}  // namespace hnefatafl::actors
