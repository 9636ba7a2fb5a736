#pragma once

#include <optional>
#include <string>

#include "events/aggregates/queue.h"
#include "http/transport/server.h"

namespace hnefatafl::cli {

struct ServeOptions {
  http::ServerOptions server;
  events::QueueSettings queue;
  std::optional<std::string> data;
};

/// Serves until SIGINT or SIGTERM.
void serve(const ServeOptions& options);

}  // namespace hnefatafl::cli
