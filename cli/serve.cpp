#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <random>

#include "actors/runtime/runtime.h"
#include "actors/tables/network.h"
#include "cli/foreground.h"
#include "cli/storage.h"
#include "cli/subcommands.h"
#include "events/aggregates/queue.h"
#include "http/front_end.h"
#include "http/transport/server.h"

namespace hnefatafl::cli {
namespace {

struct ServeOptions {
  http::ServerOptions server;
  events::QueueSettings queue;
  std::optional<std::string> data;
};

/// Threads inherit the mask, so this comes before any is started. Only `sigwait` then sees the signals.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

/// Serves until SIGINT or SIGTERM.
void serve(const ServeOptions& options) {
  // Loading comes first, so that a signal can still cut a long one short.
  Storage storage(options.data);
  const sigset_t stop_signals = block_stop_signals();
  std::signal(SIGPIPE, SIG_IGN);
  allow_all_descriptors();

  // These stop in reverse order: HTTP, the journal's writer, the actors, then their threads.
  const actors::SteadyClock clock(storage.last_event_time());
  actors::Runtime runtime;
  const actors::Environment environment{storage.log(),         storage.keyring(), clock,
                                        runtime.search_pool(), options.queue,     std::random_device{}()};
  const actors::System system(runtime.actor_system(), environment);
  const auto journal_writer = storage.start_writer(clock);
  const http::FrontEnd front_end(options.server, system, environment);
  storage.log().start_clocks(clock.now());

  fmt::print("listening on http://{}\n", actors::NetworkAddress{options.server.host, front_end.port()}.name());
  std::fflush(stdout);
  int received = 0;
  sigwait(&stop_signals, &received);
}

void declare(const Command& command, ServeOptions& options) {
  command.flag("--host", "H", "The address to listen on (default 127.0.0.1)",
               [&](const Given& given) { options.server.host = engine::trim(given.text); });
  command.flag("--port", "P", "The port; 0 picks a free one (default 8080)",
               [&](const Given& given) { options.server.port = given.number<std::uint16_t>(0, 65535); });
  command.text("--data", "DIR", "Keep the log in this folder (default: in memory only)", options.data);
  command.flag("--house-wait", "S|off", "Seconds in the queue before the house steps in (default 5)",
               [&](const Given& given) {
                 options.queue.house_wait.reset();
                 if (!engine::equal_ignoring_case(engine::trim(given.text), "off"))
                   options.queue.house_wait = given.seconds(0);
               });
  command.flag("--move-timeout", "S", "Seconds that a player has for each move of a queue game (default 600)",
               [&](const Given& given) { options.queue.move_timeout = given.seconds(0.001); });
}

}  // namespace

void add_serve(const Command& program) { program.add("serve", "Run the server", declare, serve); }

}  // namespace hnefatafl::cli
