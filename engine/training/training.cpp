#include "engine/training/training.h"

#include "engine/training/fit.h"
#include "engine/util/parallel.h"

namespace hnefatafl::engine {
namespace {

constexpr std::uint64_t kMoreNodesEachRound = 50;

// Minibatch samples drawn for each new one. More reuse or a higher learning rate gives weights that play worse.
constexpr std::size_t kSampleReuse = 10;
constexpr float kLearningRate = 0.002F;

}  // namespace

Weights train(const TrainingPlan& plan, const std::function<void(const TrainingRound&)>& on_round) {
  Rng rng(plan.seed);
  Fit fit(rng.bits());
  std::vector<Sample> samples;
  for (int number = 1; number <= plan.rounds; ++number) {
    const Network network(fit.weights());
    const std::uint64_t first_seed = rng.bits();
    // Early rounds are short and shallow, since their games are soon out of date.
    const auto scale = static_cast<std::size_t>(number) + 1;
    std::vector<SelfPlayGame> games(plan.games * scale);
    parallel_for(games.size(), plan.threads, [&](std::size_t i) {
      games[i] = practise(plan.variant, network, kMoreNodesEachRound * scale, first_seed + i);
    });

    TrainingRound round{.number = number, .games = games.size()};
    for (const SelfPlayGame& game : games) {
      samples.insert(samples.end(), game.samples.begin(), game.samples.end());
      round.samples += game.samples.size();
      for (const Side side : kSides) round.wins[side] += game.status == win_for(side) ? 1U : 0U;
    }
    round.error = fit.error_on(std::span(samples).last(round.samples));
    fit.learn(samples, round.samples * kSampleReuse / Fit::kBatch, kLearningRate);
    // Replay buffer: drop the oldest samples, which came from the weakest play.
    samples.erase(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(round.samples / 3));
    on_round(round);
  }
  return fit.weights();
}

}  // namespace hnefatafl::engine
