#include <random>

#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/variant_flag.h"
#include "cli/tournament/openings_file.h"
#include "cli/tournament/pace.h"
#include "cli/tournament/plan.h"
#include "engine/uci/command.h"
#include "engine/util/parallel.h"
#include "events/tournament/commands.h"

namespace hnefatafl::cli {
namespace {

constexpr std::uint32_t kUsualGames = 100;
constexpr std::uint32_t kUsualSprtGames = 100'000;

struct TournamentOptions {
  TournamentPlan plan;
  EngineList engines;
  std::optional<std::uint32_t> games;
  PaceOptions pace;
  engine::EloModel sprt_model = engine::EloModel::logistic;
  std::optional<std::string> openings;
};

engine::Sprt read_sprt(const FlagValue& given) {
  std::vector<double> numbers;
  for (std::string_view rest = given.text; !rest.empty();)
    numbers.push_back(FlagValue{given.flag, std::string(engine::take_until(rest, ","))}.number(-1000.0, 1000.0));
  if (numbers.size() != 2 && numbers.size() != 4) given.refuse_as_not("ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA");
  const auto sprt = numbers.size() == 2 ? engine::Sprt{numbers[0], numbers[1]}
                                        : engine::Sprt{numbers[0], numbers[1], numbers[2], numbers[3]};
  if (const auto fault = sprt.fault()) given.refuse(*fault);
  return sprt;
}

/// A fingerprint of the engines and their go limits, so that a run resumes only its own tournament. A command may hold
/// a path or a secret, so the log gets only a hash of it.
std::string describe_engines(const TournamentPlan& plan) {
  std::uint64_t hash = 0;
  for (const auto& [name, setup, advice] : plan.engines) {
    hash = engine::hash_of(setup.command, engine::hash_of(name, hash));
    for (const actors::EngineOption& option : setup.options) hash = engine::hash_of(option.text(), hash);
    if (!setup.folder.empty()) hash = engine::hash_of(setup.folder, hash);
  }
  // What every engine shares with the first is left out of the hash, as it was when older folders were written.
  const actors::Contender& first = plan.contenders[0];
  for (const auto& [name, options, limits, clock, protocol, warm_up] : plan.contenders) {
    if (protocol == actors::Protocol::bologna)
      hash = engine::hash_of(fmt::format("{} bologna {}", name, warm_up.count()), hash);
    if (limits != first.limits || clock != events::SideClock{first.clock.control})
      hash = engine::hash_of(name + engine::uci::go_command(limits) + clock.describe(), hash);
  }
  return fmt::format("{:016x} {}", hash, engine::trim(engine::uci::go_command(first.limits)));
}

void plan_and_run(const TournamentOptions& options) {
  TournamentPlan plan = options.plan;
  events::TournamentRules& rules = plan.rules;
  plan.engines = options.engines.engines();
  if (plan.engines.size() < 2) throw UsageError("a tournament needs --engine twice or more");
  if (plan.concurrency == 0 && !plan.listen)
    throw UsageError("--concurrency 0 leaves the games to workers, and needs --listen");
  rules.name = plan.engines.size() == 2 ? fmt::format("{} against {}", plan.engines[0].name, plan.engines[1].name)
                                        : fmt::format("{} engines", plan.engines.size());
  rules.games_per_pair = options.games.value_or(rules.sprt ? kUsualSprtGames : kUsualGames);
  if (rules.sprt) rules.sprt->model = options.sprt_model;
  rules.concurrency = events::kMostGamesAtOnce;
  plan.contenders = options.pace.contenders(plan.engines, rules.variant);
  // Many Bologna bots keep a board of their own, which begins at the start position.
  const bool has_bologna_bot =
      std::ranges::count(plan.contenders, actors::Protocol::bologna, &actors::Contender::protocol) > 0;
  if (has_bologna_bot && !options.openings && !rules.random_plies) rules.random_plies = 0;
  rules.clock = plan.contenders[0].clock.control;
  rules.engines = describe_engines(plan);
  if (!plan.has_chosen_seed) rules.seed = std::random_device{}();
  auto fault = fault_in_rules(rules);
  if (!fault) fault = fault_in_size(plan.engines.size(), rules);
  if (fault) throw UsageError(*fault);
  if (options.openings) rules.openings = read_openings(*options.openings, rules.variant);
  run_tournament(plan);
}

void declare_schedule(const Command& command, TournamentOptions& options) {
  events::TournamentRules& rules = options.plan.rules;
  add_variant_flag(command, rules.variant, "The rules (default hnefatafl)");
  command.flag("--games", "N", "Games for each two engines; even (default 100, or 100000 with --sprt)",
               [&](const FlagValue& given) {
                 options.games = given.number<std::uint32_t>(2, events::kMostTournamentGames);
                 if (*options.games % 2 != 0)
                   given.refuse("it must be even, since each opening is played from both sides");
               });
  command.flag("--format", "round_robin|gauntlet|swiss",
               "A gauntlet sets the first engine against the rest (default round_robin)", [&](const FlagValue& given) {
                 // A ladder needs a server.
                 constexpr auto kFormats = static_cast<std::size_t>(events::TournamentFormat::ladder);
                 rules.format =
                     given.choice<events::TournamentFormat>(std::span(events::kTournamentFormatNames).first(kFormats));
               });
  command.flag("--rounds", "N", "The rounds of a Swiss",
               [&](const FlagValue& given) { rules.rounds = given.number<std::uint32_t>(1, events::kMostRounds); });
  command.flag("--sprt", "E0,E1[,A,B]", "Stop once the first engine is shown to be E0 or E1 Elo better",
               [&](const FlagValue& given) { rules.sprt = read_sprt(given); });
  command
      .flag(
          "--sprt-model", "logistic|normalized", "The kind of Elo that the bounds are in (default logistic)",
          [&](const FlagValue& given) { options.sprt_model = given.choice<engine::EloModel>(engine::kEloModelNames); })
      .needs("--sprt");
  command.text("--openings", "FILE",
               "A FEN or an EPD record a line (default: the built-in book), or with a Bologna bot the start position",
               options.openings);
  command.flag(
      "--random-plies", "N", "Random moves from the start position, or after each of --openings",
      [&](const FlagValue& given) { rules.random_plies = given.number<std::uint32_t>(0, events::kMostRandomPlies); });
  command.flag("--seed", "N", "Chooses the openings and the built-in engines' moves (default: random)",
               [&](const FlagValue& given) {
                 rules.seed = given.count();
                 options.plan.has_chosen_seed = true;
               });
}

void declare(const Command& command, TournamentOptions& options) {
  TournamentPlan& plan = options.plan;
  plan.concurrency = engine::cores();
  add_engine_list(command, options.engines);
  declare_schedule(command, options);
  add_pace(command, options.pace, options.engines);
  command.flag("--concurrency", "N", "Games at once on this machine (default: one for each core)",
               [&](const FlagValue& given) { plan.concurrency = given.number(0, 256); });
  command.text("--data", "DIR", "Keep the games in this folder, to replay them or to resume", plan.data);
  add_standings_format(command, plan.output);
  command.flag("--listen", "[HOST:]PORT", "Take workers, with no authentication; on 127.0.0.1 by default",
               [&](const FlagValue& given) { plan.listen = read_address(given); });
  command
      .flag("--worker-timeout", "S", "Seconds of silence before a worker counts as dead (default 20)",
            [&](const FlagValue& given) { plan.worker_timeout = given.seconds(1); })
      .needs("--listen");
  command.toggle("--allow-different-engines", "Take workers, and resume, even with other id names or options",
                 plan.allows_different_engines);
}

}  // namespace

void add_tournament(const Command& program) {
  program.add("tournament", "Play engines against each other", declare, plan_and_run);
}

}  // namespace hnefatafl::cli
