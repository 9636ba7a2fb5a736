#pragma once

#include <cstdint>

#include "actors/system.h"
#include "http/api/backend.h"
#include "http/api/heartbeat.h"
#include "http/api/route.h"
#include "http/transport/router.h"
#include "http/transport/server.h"

namespace hnefatafl::http {

/// The REST API and the web app, served from construction to destruction. Destroy it before the actors.
class FrontEnd {
 public:
  /// The writer is null if there is no journal.
  FrontEnd(const ServerOptions& options, const Policy& policy, const actors::System& system,
           const actors::Environment& environment, const actors::JournalWriter* journal_writer);
  ~FrontEnd() { server_.stop(); }
  FrontEnd(const FrontEnd&) = delete;
  FrontEnd& operator=(const FrontEnd&) = delete;

  std::uint16_t port() const { return server_.port(); }

 private:
  void add(const Route& route);
  void receive(const ExchangePtr& exchange);

  Server server_;
  Backend backend_;
  Heartbeat heartbeat_;
  Router router_;
};

}  // namespace hnefatafl::http
