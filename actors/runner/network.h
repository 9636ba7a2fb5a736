// Coordinators and workers on different machines, through CAF's I/O module.

#pragma once

#include <memory>
#include <string>

#include "actors/runner/coordinator.h"
#include "actors/runtime/runtime.h"

namespace hnefatafl::actors {

struct NetworkAddress {
  std::string host = "127.0.0.1";
  std::uint16_t port = 0;

  /// Such as "127.0.0.1:9000" or "[::1]:9000".
  std::string name() const;
};

/// The `Runtime::Extension` that the two calls below need.
void enable_network(caf::actor_system_config& config);

/// Lets workers reach the coordinator, and gives the port. There is no authentication. Throws.
std::uint16_t publish(caf::actor_system& actor_system, const Coordinator& coordinator, const NetworkAddress& address);

/// Null if no coordinator of this version answers there within a few seconds.
std::shared_ptr<Coordinator::Actor> find_coordinator(caf::actor_system& actor_system, const NetworkAddress& address);

}  // namespace hnefatafl::actors
