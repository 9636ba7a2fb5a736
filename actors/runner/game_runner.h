#pragma once

#include <atomic>
#include <functional>

#include "actors/runner/assignment.h"
#include "actors/runner/engine_pool.h"
#include "actors/runtime/thread_pool.h"
#include "events/game/game_report.h"

namespace hnefatafl::actors {

/// Threads that each run one whole game at a time. A game runner times its own engines, so queueing, disk and network
/// delays are never charged to a clock.
class GameRunnerPool {
 public:
  /// Throws if an engine does not start, unless `count` is 0.
  GameRunnerPool(std::vector<NamedEngine> engines, int count);
  ~GameRunnerPool() { stop(); }
  GameRunnerPool(const GameRunnerPool&) = delete;
  GameRunnerPool& operator=(const GameRunnerPool&) = delete;

  int count() const { return count_; }
  const std::vector<EngineIdentity>& identities() const { return identities_; }

  /// One of the two is called, on the game runner's thread: `on_fault` if the game cannot be played here.
  void play(Assignment assignment, std::function<void(events::ReportGame)> on_report,
            std::function<void(std::string)> on_fault);

  /// Abandons the games under way. Nothing is called afterwards.
  void stop();

 private:
  int count_;
  Latch interrupt_;
  EnginePool engine_pool_;
  std::vector<EngineIdentity> identities_;
  std::atomic<int> playing_ = 0;
  ThreadPool threads_;
};

}  // namespace hnefatafl::actors
