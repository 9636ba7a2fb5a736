#include "cli/train.h"

#include <fmt/core.h>

#include "cli/output.h"

namespace hnefatafl::cli {

void train(const engine::TrainingPlan& plan) {
  write_out(to_text(engine::train(plan, [&plan](const engine::TrainingRound& round) {
    fmt::print(stderr, "round {} of {}: {} games, attackers won {}, defenders {}; {} positions, error {:.4f}\n",
               round.number, plan.rounds, round.games, round.wins.attackers, round.wins.defenders, round.samples,
               round.error);
  })));
}

}  // namespace hnefatafl::cli
