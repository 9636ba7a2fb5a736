#pragma once

#include <memory>

#include "actors/tables/coordinator.h"
#include "actors/tables/tables.h"

namespace hnefatafl::actors {

/// The actor that has a coordinator's games played at some tables. The tables must outlive the CAF system.
class Worker {
 public:
  Worker(caf::actor_system& actor_system, const Coordinator::Actor& coordinator, Tables& tables, Listener listener);

  /// Stops the tables too.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

 private:
  struct Actor;
  Tables& tables_;
  std::unique_ptr<Actor> actor_;
};

}  // namespace hnefatafl::actors
