#pragma once

#include <atomic>
#include <functional>

#include "actors/runtime/thread_pool.h"
#include "actors/tables/assignment.h"
#include "actors/tables/stable.h"
#include "events/game/game_report.h"

namespace hnefatafl::actors {

/// Threads on which engines play whole games. Each times its own engines, so no queue, disk or network touches a clock.
class Tables {
 public:
  /// Throws if an engine does not start.
  Tables(std::vector<NamedEngine> engines, int count);
  ~Tables() { stop(); }
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  int count() const { return count_; }
  std::vector<std::string> engine_names() const { return stable_.names(); }

  /// One of the two is called, on a table's thread: `on_fault` if the game cannot be played here.
  void play(Assignment assignment, std::function<void(events::ReportGame)> on_report,
            std::function<void(std::string)> on_fault);

  /// Abandons the games under way. Nothing is called afterwards.
  void stop();

 private:
  int count_;
  Latch interrupt_;
  Stable stable_;
  std::atomic<int> playing_ = 0;
  ThreadPool threads_;
};

}  // namespace hnefatafl::actors
