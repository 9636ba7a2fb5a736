#include "actors/runner/network.h"

#include <caf/actor_system_config.hpp>
#include <caf/io/middleman.hpp>
#include <caf/scoped_actor.hpp>
#include <fmt/core.h>

#include "actors/runner/wire.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

constexpr std::chrono::seconds kLongestHandshake{5};

}  // namespace

std::string NetworkAddress::name() const {
  const std::string safe = events::printable(host);
  return fmt::format("{}:{}", safe.find(':') == std::string::npos ? safe : "[" + safe + "]", port);
}

void enable_network(caf::actor_system_config& config) {
  config.load<caf::io::middleman>();
  config.set("middleman.app-identifiers", std::vector{std::string(kWireName)});
  config.add_message_type<Enlist>("Enlist");
  config.add_message_type<Assignment>("Assignment");
  config.add_message_type<events::ReportGame>("ReportGame");
  config.add_message_type<Pulse>("Pulse");
  config.add_message_type<Farewell>("Farewell");
}

// The middleman is asked directly, because its typed calls would want every local message registered as well.
std::uint16_t publish(caf::actor_system& actor_system, const Coordinator& coordinator, const NetworkAddress& address) {
  const caf::scoped_actor self(actor_system);
  std::uint16_t port = 0;
  self->request(actor_system.middleman().actor_handle(), caf::infinite, caf::publish_atom::value, address.port,
                caf::actor_cast<caf::strong_actor_ptr>(coordinator.actor().handle), std::set<std::string>{},
                address.host, true)
      .receive([&port](std::uint16_t opened) { port = opened; }, [](const caf::error& /*error*/) {});
  if (port != 0) return port;
  throw std::runtime_error(fmt::format(
      "cannot listen on {}: the port is in use or not allowed, or the host is not this machine", address.name()));
}

std::shared_ptr<Coordinator::Actor> find_coordinator(caf::actor_system& actor_system, const NetworkAddress& address) {
  const caf::scoped_actor self(actor_system);
  std::shared_ptr<Coordinator::Actor> found;
  self->request(actor_system.middleman().actor_handle(), kLongestHandshake, caf::connect_atom::value, address.host,
                address.port)
      .receive(
          [&found](const caf::node_id& /*node*/, const caf::strong_actor_ptr& actor, const std::set<std::string>&) {
            if (actor)
              found =
                  std::make_shared<Coordinator::Actor>(Coordinator::Actor{caf::actor_cast<CoordinatorActor>(actor)});
          },
          [](const caf::error& /*error*/) {});
  return found;
}

}  // namespace hnefatafl::actors
