#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <future>
#include <random>

#include "actors/runner/network.h"
#include "actors/runtime/diagnostics.h"
#include "actors/runtime/memory_gauge.h"
#include "actors/runtime/runtime.h"
#include "actors/storage/storage.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/foreground.h"
#include "cli/support/variant_flag.h"
#include "events/journal/organiser_key.h"
#include "events/log/follower.h"
#include "events/queue/queue.h"
#include "http/front_end.h"
#include "http/transport/listener.h"
#include "http/transport/server.h"

namespace hnefatafl::cli {
namespace {

using actors::Severity;

constexpr int kHighestLimit = 1'000'000;

/// Above what a bot that takes no time to think sends over loopback; see docs/performance.md.
constexpr int kUsualRateLimit = 10'000;

// These apply where the rate limit does.
constexpr int kUsualMostConnections = 8192;
constexpr int kUsualMostScheduled = 100'000;

struct ServeOptions {
  http::ServerOptions server;
  http::Policy policy{.gives_back_stalls = true};
  events::QueueSettings queue;
  events::PlayerLimits player_limits;
  std::optional<int> rate_limit;  ///< For these three, 0 is off.
  std::optional<int> most_connections;
  std::optional<int> most_scheduled;
  std::optional<std::size_t> max_memory;
  std::optional<std::string> data;
  bool is_read_only = false;
  bool has_ladder = false;
  engine::Variant ladder_variant = engine::kDefaultVariant;
  events::TimeControl ladder_clock{std::chrono::seconds(10), std::chrono::milliseconds(100)};
  events::Millis reconnect_time = std::chrono::seconds(30);
  Severity log_level = Severity::warning;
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

/// Fills in the limits whose defaults depend on other settings.
ServeOptions with_limits(ServeOptions options) {
  const bool is_private =
      !options.policy.is_behind_proxy && http::is_loopback(options.server.host, options.server.port);
  options.policy.rate_limit = options.rate_limit.value_or(is_private ? 0 : kUsualRateLimit);
  const bool is_limited = options.policy.rate_limit > 0;
  // Behind a proxy, every connection is the proxy's.
  options.server.most_connections =
      options.most_connections.value_or(is_limited && !options.policy.is_behind_proxy ? kUsualMostConnections : 0);
  if (const int most = options.most_scheduled.value_or(is_limited ? kUsualMostScheduled : 0); most > 0)
    options.player_limits.scheduled_games = static_cast<std::uint32_t>(most);
  return options;
}

/// Under a memory limit, the connections' buffers get what is free of nine tenths of it. However full it is, they get a
/// 25th, and room for the largest reply.
http::ServerOptions within_memory(const ServeOptions& options, const actors::MemoryGauge& memory) {
  http::ServerOptions server = options.server;
  if (!options.max_memory) return server;
  server.most_buffered = [&memory, limit = *options.max_memory](std::size_t held) {
    const std::size_t room = limit - limit / 10 + held;
    const std::size_t free = room - std::min(room, memory.resident_bytes());
    return std::min(std::max({free, limit / 25, std::size_t{4} << 20}), http::kMostBuffered);
  };
  return server;
}

void report_start(const ServeOptions& options, events::Seq events) {
  const int rate_limit = options.policy.rate_limit;
  report(Severity::info, fmt::format("version {} has started with {} events {}; rate limit: {}; registration: {}",
                                     HNEFATAFL_VERSION, events, options.data ? "in its journal" : "in memory only",
                                     rate_limit > 0 ? std::to_string(rate_limit) : "off",
                                     options.policy.registration_code ? "by code" : "open"));
}

/// It also ends if the journal fails.
/// Unless the log has one already. It is committed before the first request, which could not see it otherwise.
void open_standing_ladder(const actors::System& system, events::Log& log, const ServeOptions& options) {
  const auto promised = std::make_shared<std::promise<actors::Answer<events::TournamentId>>>();
  const events::CreateTournament command{.rules = {.name = "Ladder",
                                                   .format = events::TournamentFormat::ladder,
                                                   .clock = options.ladder_clock,
                                                   .seed = std::random_device{}(),
                                                   .variant = options.ladder_variant},
                                         .is_standing_ladder = true};
  system.send(actors::CreateTournamentRequest{
      command, actors::Reply<events::TournamentId>([promised](const auto& given) { promised->set_value(given); })});
  const auto answer = promised->get_future().get();
  if (answer.refusal) return report(Severity::error, "no ladder: " + answer.refusal->message);
  wait_for_commit(log, answer.as_of);
}

/// Serves until SIGINT or SIGTERM.
void serve(const ServeOptions& given) {
  ServeOptions options = with_limits(given);
  if (options.is_read_only && !options.data) throw UsageError("--read-only needs --data, the folder to show");
  set_lowest_severity(options.log_level);
  // Loading comes first, so that a signal can still cut a long one short.
  actors::Storage storage(options.data,
                          options.is_read_only ? actors::Storage::Access::read_only : actors::Storage::Access::write);
  if (options.data && !options.is_read_only && !options.policy.organiser_key)
    options.policy.organiser_key = events::keep_organiser_key(*options.data);
  const sigset_t stop_signals = block_stop_signals();
  std::signal(SIGPIPE, SIG_IGN);
  raise_descriptor_limit();

  // These stop in reverse order: HTTP, the storage's threads, the actors, then their threads.
  const actors::SteadyClock clock(storage.last_event_time());
  actors::TurnClocks turn_clocks(storage.log(), clock, options.reconnect_time);
  actors::MemoryGauge memory;
  actors::Runtime runtime;
  const actors::Environment environment{
      .log = storage.log(),
      .keyring = storage.keyring(),
      .clock = clock,
      .turn_clocks = turn_clocks,
      .search_pool = runtime.search_pool(),
      .reading_pool = runtime.reading_pool(),
      .settings = options.queue,
      .seed = std::random_device{}(),
      .player_limits = options.player_limits,
      .is_memory_full =
          [&] { return options.max_memory && memory.has_reached(*options.max_memory, turn_clocks.active_games()); },
      .is_memory_overrun = [&] { return options.max_memory && memory.has_overrun(*options.max_memory); },
      .journal_inbox = storage.journal_inbox(),
      .is_storage_healthy = [&storage] { return storage.is_healthy(); }};
  const actors::System system(runtime.actor_system(), environment);
  std::atomic<bool> was_replaced = false;
  const auto threads = storage.start([&was_replaced] {
    was_replaced = true;
    kill(getpid(), SIGTERM);
  });
  if (options.has_ladder && !options.is_read_only) open_standing_ladder(system, storage.log(), options);
  const http::FrontEnd front_end(within_memory(options, memory), options.policy, system, environment,
                                 threads.writer.get());
  turn_clocks.start();
  system.check_deadlines();

  report_start(options, storage.log().head(events::Head::committed));
  environment.is_memory_full();  // So that a limit that is too low from the start is reported at once.
  fmt::print("listening on http://{}\n", actors::NetworkAddress{options.server.host, front_end.port()}.name());
  std::fflush(stdout);
  int received = 0;
  sigwait(&stop_signals, &received);
  if (was_replaced)
    throw std::runtime_error(*options.data + ": its journal has been replaced; start again to show the new one");
  report(Severity::info, received == SIGINT ? "stopping on SIGINT" : "stopping on SIGTERM");
}

void declare_limits(const Command& command, ServeOptions& options) {
  http::Policy& policy = options.policy;
  events::PlayerLimits& limits = options.player_limits;
  const auto limit = [&command](const std::string& name, std::string_view about, auto& target) {
    return command.flag(name, "N", fmt::format("{} (default {})", about, target), [&target](const FlagValue& given) {
      target = given.number<std::remove_reference_t<decltype(target)>>(1, kHighestLimit);
    });
  };
  const auto limit_or_off = [&command](const std::string& name, const std::string& about, std::optional<int>& target) {
    return command.flag(name, "N|off", about, [&target](const FlagValue& given) {
      target = given.is_off() ? 0 : given.number(0, kHighestLimit);
    });
  };
  for (const Flag& flag :
       {limit_or_off(
            "--rate-limit",
            fmt::format("Requests a second for each key or address (default {}, but off on loopback)", kUsualRateLimit),
            options.rate_limit),
        limit_or_off("--max-connections",
                     fmt::format("Connections for each address (default {} with a rate limit and no proxy)",
                                 kUsualMostConnections),
                     options.most_connections),
        limit_or_off("--max-scheduled",
                     fmt::format("Games in each creator's running tournaments (default {} with a rate limit)",
                                 kUsualMostScheduled),
                     options.most_scheduled),
        limit("--max-waiting", "Waiting requests for each key or address", policy.most_waiting),
        limit("--max-games", "Tournament games at once for each player", limits.games),
        limit("--max-tournaments", "Unfinished tournaments for each creator", limits.tournaments),
        command.flag("--max-memory", "SIZE|off",
                     "From here on, refuse new accounts and games; such as 2G (default off)",
                     [&](const FlagValue& given) {
                       options.max_memory = given.is_off() ? std::nullopt : std::optional(given.bytes());
                     }),
        command.flag("--registration-code", "CODE", "Open accounts only for those who give this code",
                     [&](const FlagValue& given) {
                       policy.registration_code = FlagValue{given.flag, std::string(engine::trim(given.text))}.filled();
                     })}) {
    flag.under("Limits");
  }
}

void declare(const Command& plain, ServeOptions& options) {
  const Command command = plain.with_variables();
  command.flag("--host", "H", "The address to listen on (default 127.0.0.1)",
               [&](const FlagValue& given) { options.server.host = engine::trim(given.text); });
  command.flag("--port", "P", "The port; 0 picks a free one (default 8080)",
               [&](const FlagValue& given) { options.server.port = given.number<std::uint16_t>(0, 65535); });
  command.text("--data", "DIR", "Keep the log in this folder (default: in memory only)", options.data);
  command.toggle("--read-only", "Only show the --data folder, and follow whatever is writing it", options.is_read_only);
  command.flag("--organiser-key", "KEY", "The key of the organiser's routes (default with --data: DIR/organiser.key)",
               [&](const FlagValue& given) { options.policy.organiser_key = read_organiser_key(given); });
  command.flag("--house-wait", "S|off", "Seconds in the queue before the house steps in (default 5)",
               [&](const FlagValue& given) {
                 options.queue.house_wait = given.is_off() ? std::nullopt : std::optional(given.seconds(0));
               });
  command.flag("--move-timeout", "S", "Seconds that a player has for each move of a queue game (default 600)",
               [&](const FlagValue& given) { options.queue.move_timeout = given.seconds(0.001); });
  command.toggle("--ladder", "Open a standing ladder, unless one is running", options.has_ladder);
  command.flag("--ladder-clock", "TIME+INC", "The clock of a new standing ladder, in seconds (default 10+0.1)",
               [&](const FlagValue& given) {
                 const auto clock = events::parse_fischer(given.text);
                 if (!clock) given.refuse_as_not(events::kFischerForm);
                 options.ladder_clock = *clock;
               });
  add_variant_flag(command, options.ladder_variant, "The rules of --ladder (default hnefatafl)", "--ladder-variant");
  command.flag("--reconnect-time", "S", "Seconds after a restart in which a clock waits for its player (default 30)",
               [&](const FlagValue& given) { options.reconnect_time = given.seconds(0); });
  command.toggle("--behind-proxy", "Take clients' addresses from X-Forwarded-For, and turn the rate limit on",
                 options.policy.is_behind_proxy);
  command.flag("--log-level", "LEVEL", "debug, info, warning, error or off (default warning)",
               [&](const FlagValue& given) {
                 const bool is_short = engine::equal_ignoring_case(engine::trim(given.text), "warn");
                 options.log_level = is_short ? Severity::warning : given.choice<Severity>(actors::kSeverityNames);
               });
  declare_limits(command, options);
}

}  // namespace

void add_serve(const Command& program) { program.add("serve", "Run the server", declare, serve); }

}  // namespace hnefatafl::cli
