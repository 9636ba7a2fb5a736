#include <fmt/core.h>

#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/variant_flag.h"
#include "engine/training/training.h"

namespace hnefatafl::cli {
namespace {

/// Prints the weights, and a line for each round on standard error.
void print_weights(const engine::TrainingPlan& plan) {
  write_out(to_text(engine::train(plan, [&plan](const engine::TrainingRound& round) {
    fmt::print(stderr, "round {} of {}: {} games, attackers won {}, defenders {}; {} positions, error {:.4f}\n",
               round.number, plan.rounds, round.games, round.wins.attackers, round.wins.defenders, round.samples,
               round.error);
  })));
}

void declare(const Command& command, engine::TrainingPlan& plan) {
  command.flag("--rounds", "N", fmt::format("Rounds of playing and fitting (default {})", plan.rounds),
               [&](const FlagValue& given) { plan.rounds = given.number(1, 100); });
  command.flag("--games", "N", fmt::format("Round R has R + 1 times this many games (default {})", plan.games),
               [&](const FlagValue& given) { plan.games = given.number<std::size_t>(1, 100'000); });
  add_variant_flag(command, plan.variant);
  add_self_play(command, plan.seed, plan.threads);
}

}  // namespace

void add_train(const Command& program) {
  program.add("train", "Fit the engine's evaluation to self-play, and print its weights", declare, print_weights);
}

}  // namespace hnefatafl::cli
