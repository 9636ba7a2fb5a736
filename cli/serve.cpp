#include "cli/serve.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <random>

#include "actors/runtime/runtime.h"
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
  const sigset_t stop_signals = block_stop_signals();
  std::signal(SIGPIPE, SIG_IGN);
  allow_all_descriptors();

  // These stop in reverse order: HTTP, then the actors, then their threads.
  events::Log log;
  events::Keyring keyring;
  const actors::SteadyClock clock;
  actors::Runtime runtime;
  const actors::Environment environment{
      log, keyring, clock, runtime.search_pool(), options.queue, std::random_device{}()};
  const actors::System system(runtime.actor_system(), environment);
  const http::FrontEnd front_end(options.server, system, environment);

  fmt::print("listening on http://{}:{}\n", host_in_url(options.server.host), front_end.port());
  std::fflush(stdout);
  int received = 0;
  sigwait(&stop_signals, &received);
}

}  // namespace hnefatafl::cli
