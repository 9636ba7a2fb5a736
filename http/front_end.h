#pragma once

#include <cstdint>

#include "actors/system.h"
#include "http/api/backend.h"
#include "http/transport/router.h"
#include "http/transport/server.h"

namespace hnefatafl::http {

/// The REST API and the web app, served from construction to destruction. Destroy it before the actors.
class FrontEnd {
 public:
  FrontEnd(const ServerOptions& options, const actors::System& system, const actors::Environment& environment);
  ~FrontEnd() { server_.stop(); }
  FrontEnd(const FrontEnd&) = delete;
  FrontEnd& operator=(const FrontEnd&) = delete;

  std::uint16_t port() const { return server_.port(); }

 private:
  Server server_;
  Backend backend_;
  Router router_;
};

}  // namespace hnefatafl::http
