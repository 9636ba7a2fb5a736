#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "actors/runtime/fair_queue.h"
#include "actors/runtime/search_pool.h"

namespace hnefatafl::actors {

/// Runs jobs on a fixed number of threads.
class ThreadPool final : public SearchPool {
 public:
  /// Low priority lets requests go first when they compete for a core.
  enum class Priority { low, normal };

  explicit ThreadPool(int threads, Priority priority = Priority::low);

  void submit(Lane lane, Job job) override;

  /// Interrupts the running jobs and waits for them. No job runs afterwards.
  void stop();

 private:
  void work(const std::stop_token& stop, Priority priority);
  FairQueue<Job>& queue_of(Lane lane) { return lane.kind == Lane::Kind::queue_game ? urgent_ : usual_; }
  std::pair<Lane, Job> take_job();

  std::mutex mutex_;
  std::condition_variable_any submitted_;
  FairQueue<Job> urgent_;
  FairQueue<Job> usual_;
  int urgent_in_a_row_ = 0;
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace hnefatafl::actors
