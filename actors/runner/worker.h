#pragma once

#include <memory>

#include "actors/runner/coordinator.h"
#include "actors/runner/game_runner.h"

namespace hnefatafl::actors {

/// The actor that plays a coordinator's games on a pool of game runners. The pool must outlive the CAF system.
class Worker {
 public:
  Worker(caf::actor_system& actor_system, const Coordinator::Actor& coordinator, GameRunnerPool& runners,
         RunCallbacks callbacks);

  /// Stops the game runners too.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

 private:
  struct Actor;
  GameRunnerPool& runners_;
  std::unique_ptr<Actor> actor_;
};

}  // namespace hnefatafl::actors
