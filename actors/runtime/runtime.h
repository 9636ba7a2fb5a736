#pragma once

#include <memory>

namespace caf {
class actor_system;
}

namespace hnefatafl::actors {

class SearchPool;

/// The threads of a real server: CAF's scheduler and the search pool. Destroy the `System` on it first.
class Runtime {
 public:
  Runtime();
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  caf::actor_system& actor_system();
  SearchPool& search_pool();

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace hnefatafl::actors
