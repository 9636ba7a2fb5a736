#pragma once

#include "events/aggregates/queue.h"
#include "http/transport/server.h"

namespace hnefatafl::cli {

struct ServeOptions {
  http::ServerOptions server;
  events::QueueSettings queue;
};

/// Serves until SIGINT or SIGTERM.
void serve(const ServeOptions& options);

}  // namespace hnefatafl::cli
