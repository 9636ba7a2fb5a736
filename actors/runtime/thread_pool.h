#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "actors/runtime/search_pool.h"

namespace hnefatafl::actors {

/// Runs jobs in order on a fixed number of low-priority threads.
class ThreadPool final : public SearchPool {
 public:
  explicit ThreadPool(unsigned threads);

  void submit(Job job) override;

  /// Interrupts the running jobs and waits for them. No job runs afterwards.
  void stop();

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::deque<Job> jobs_;
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace hnefatafl::actors
