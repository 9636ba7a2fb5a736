#pragma once

#include <memory>

namespace caf {
class actor_system;
class actor_system_config;
}  // namespace caf

namespace hnefatafl::actors {

class SearchPool;

/// The threads of a real server: CAF's scheduler, the search pool and the reading pool. Destroy the `System` on it
/// first.
class Runtime {
 public:
  using Extension = void (*)(caf::actor_system_config&);

  explicit Runtime(Extension extend = nullptr);
  ~Runtime();
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;

  caf::actor_system& actor_system();
  SearchPool& search_pool();
  SearchPool& reading_pool();

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace hnefatafl::actors
