#include "cli/serve.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <random>

#include "actors/runtime/runtime.h"
#include "cli/storage.h"
#include "http/front_end.h"

namespace hnefatafl::cli {
namespace {

/// Threads inherit the mask, so this comes before any is started. Only `sigwait` then sees the signals.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

/// Each waiting client holds a descriptor, and the usual soft limit is only 1,024.
void allow_all_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::string host_in_url(const std::string& host) {
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

}  // namespace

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

  fmt::print("listening on http://{}:{}\n", host_in_url(options.server.host), front_end.port());
  std::fflush(stdout);
  int received = 0;
  sigwait(&stop_signals, &received);
}

}  // namespace hnefatafl::cli
