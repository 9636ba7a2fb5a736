#include "actors/runtime/thread_pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace hnefatafl::actors {
namespace {

/// Lets requests go before searches when they compete for a core.
constexpr int kNiceness = 10;

}  // namespace

ThreadPool::ThreadPool(unsigned threads) {
  for (unsigned i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void ThreadPool::submit(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    if (stopped_) return;
    jobs_.push_back(std::move(job));
  }
  submitted_.notify_one();
}

void ThreadPool::stop() {
  std::deque<Job> abandoned;
  {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    abandoned.swap(jobs_);
  }
  threads_.clear();
}

void ThreadPool::work(const std::stop_token& stop) {
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!submitted_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job(stop);
  }
}

}  // namespace hnefatafl::actors
