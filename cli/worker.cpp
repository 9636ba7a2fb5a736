#include "actors/runner/worker.h"

#include <csignal>

#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/foreground.h"
#include "engine/util/parallel.h"

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;

struct WorkerOptions {
  actors::NetworkAddress coordinator;
  EngineList engines;
  int concurrency = engine::cores();
  events::Millis connect_timeout = 30s;
};

/// Null if a signal comes first.
std::shared_ptr<actors::Coordinator::Actor> connect(actors::Runtime& runtime, const WorkerOptions& options,
                                                    Foreground& foreground) {
  const auto give_up = std::chrono::steady_clock::now() + options.connect_timeout;
  for (int tries = 0; !foreground.ending().wait_for(tries == 0 ? 0ms : 250ms); ++tries) {
    if (auto found = find_coordinator(runtime.actor_system(), options.coordinator)) return found;
    if (std::chrono::steady_clock::now() >= give_up) {
      throw std::runtime_error(
          fmt::format("no tournament of this version is listening on {}", options.coordinator.name()));
    }
    if (tries == 0)
      foreground.tell(fmt::format("Waiting for a tournament to listen on {}.", options.coordinator.name()));
  }
  return nullptr;
}

/// Plays a coordinator's games until it has no more.
void work(const WorkerOptions& options) {
  if (options.engines.given.empty()) throw UsageError("--engine is required, once for each engine of the tournament");
  raise_descriptor_limit();
  std::signal(SIGPIPE, SIG_IGN);
  actors::GameRunnerPool runners(options.engines.engines(), options.concurrency);
  Foreground foreground;
  actors::Runtime runtime(actors::enable_network);
  const auto coordinator = connect(runtime, options, foreground);
  if (!coordinator) return;
  foreground.tell(fmt::format("Connected to {}, to play {} at once.", options.coordinator.name(), options.concurrency));
  const actors::Worker worker(runtime.actor_system(), *coordinator, runners, foreground.callbacks());
  while (!foreground.ending().wait_for(1h)) continue;
  foreground.throw_fault();
}

void declare(const Command& command, WorkerOptions& options) {
  command
      .flag("--connect", "[HOST:]PORT", "Where the tournament listens",
            [&](const FlagValue& given) { options.coordinator = read_address(given); })
      .required();
  add_engine_list(command, options.engines);
  command.flag("--concurrency", "N", "Games at once (default: one for each core)",
               [&](const FlagValue& given) { options.concurrency = given.threads(); });
  command.flag("--connect-timeout", "S", "Seconds to wait for the tournament to listen (default 30)",
               [&](const FlagValue& given) { options.connect_timeout = given.seconds(0); });
}

}  // namespace

void add_worker(const Command& program) {
  program.add("worker", "Play games for a tournament on another machine", declare, work);
}

}  // namespace hnefatafl::cli
