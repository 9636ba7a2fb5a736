#include "cli/tournament/pace.h"

#include <algorithm>

#include "engine/uci/command.h"

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;
using engine::Millis;

void read_clock(const FlagValue& given, Pace& pace) {
  pace.is_infinite = engine::find_name(std::array<std::string_view, 2>{"inf", "infinite"}, given.text).has_value();
  pace.clock = events::parse_side_clock(given.text);
  if (!pace.clock && !pace.is_infinite) given.refuse_as_not(events::kSideClockForm);
}

void read_own_limit(const FlagValue& given, Pace& pace) {
  std::string_view rest = given.text;
  const std::string key = engine::to_lower(engine::trim(engine::take_until(rest, "=")));
  const FlagValue value{given.flag + " " + key, std::string(rest)};
  if (key == "tc") {
    read_clock(value, pace);
  } else if (!read_limit(key, value, pace.limits)) {
    given.refuse_as_not("tc=CLOCK, nodes=N, depth=N or movetime=MS");
  }
  if (pace.clock && pace.limits.move_time) given.refuse("an engine cannot have both tc and movetime");
}

/// An engine's own limit replaces the shared one of its kind. A clock and a time for each move are one kind.
Pace merged(Pace shared, const Pace& own) {
  if (own.limits.depth) shared.limits.depth = own.limits.depth;
  if (own.limits.nodes) shared.limits.nodes = own.limits.nodes;
  if (own.clock || own.is_infinite || own.limits.move_time) {
    shared.clock = own.clock;
    shared.is_infinite = own.is_infinite;
    shared.limits.move_time = own.limits.move_time;
  }
  return shared;
}

events::SideClock clock_for(const Pace& pace, const PaceOptions& options) {
  const bool has_limit = pace.limits != engine::GoLimits{};
  if (pace.is_infinite && !has_limit) throw UsageError("with tc inf, an engine needs a limit of nodes or depth");
  events::SideClock clock = pace.clock.value_or(events::SideClock{{10s, 100ms}});
  if (has_limit && !pace.clock) {
    const Millis usual = !pace.limits.move_time ? 30s : Millis{options.margin > 0ms ? 0s : 1s};
    clock = {{pace.limits.move_time.value_or(0ms) + options.patience.value_or(usual)}};
  }
  clock.margin = options.margin.value_or(0ms);
  return clock;
}

}  // namespace

std::vector<actors::Contender> PaceOptions::contenders(const std::vector<actors::NamedEngine>& engines,
                                                       engine::Variant variant) const {
  std::vector<actors::Contender> all;
  for (const auto& [name, setup, advice] : engines) {
    const Pace its_own = own.contains(all.size()) ? own.at(all.size()) : Pace{};
    Pace pace = merged(shared, its_own);
    if (setup.protocol == actors::Protocol::bologna) {
      // The shared nodes and depth are for the other engines.
      pace.limits.nodes = its_own.limits.nodes;
      pace.limits.depth = its_own.limits.depth;
      check_bologna_terms(name, variant, pace.limits);
    } else if (its_own.warm_up > 0ms) {
      throw UsageError("--warm-up is for an engine with --protocol bologna");
    }
    all.push_back({name, without_overridden(setup.options), pace.limits, clock_for(pace, *this), setup.protocol,
                   its_own.warm_up});
  }
  if (patience && std::ranges::all_of(all, [](const auto& each) { return each.clock.control.increment.has_value(); }))
    throw UsageError("--patience needs --movetime, --nodes or --depth, and no --tc");
  return all;
}

void add_pace(const Command& command, PaceOptions& options, EngineList& engines) {
  add_limits(command, options.shared.limits);
  command
      .flag("--tc", "TIME+INC",
            "A clock in seconds, or such as 1:00+0.5 or 40/60 (default 10+0.1, if no other limit is given)",
            [&](const FlagValue& given) { read_clock(given, options.shared); })
      .excludes("--movetime");
  command
      .flag("--engine-limit", "KEY=VALUE", "tc, nodes, depth or movetime for the engine before it alone",
            [&](const FlagValue& given) {
              engines.latest(given);
              read_own_limit(given, options.own[engines.given.size() - 1]);
            })
      .repeated();
  command
      .flag("--warm-up", "S", "Extra seconds for each game's first move by the Bologna bot before it (default 0)",
            [&](const FlagValue& given) {
              engines.latest(given);
              options.own[engines.given.size() - 1].warm_up = given.seconds(0);
            })
      .repeated();
  command.flag("--time-margin", "MS", "Milliseconds by which a move may overstep its time (default 0)",
               [&](const FlagValue& given) { options.margin = Millis{given.number(0, 86'400'000)}; });
  command.flag("--patience", "S", "Seconds before an engine counts as hung (default 30, or 1 beyond --movetime)",
               [&](const FlagValue& given) { options.patience = given.seconds(0.001); });
}

std::string describe_pace(const actors::Contender& contender) {
  std::string limits(engine::trim(engine::uci::go_command(contender.limits).substr(2)));
  if (contender.warm_up > 0ms) limits += fmt::format(" and a warm-up of {} ms", contender.warm_up.count());
  if (!contender.clock.control.increment) return limits;
  return contender.clock.describe() + (limits.empty() ? "" : " and ") + limits;
}

}  // namespace hnefatafl::cli
