// How often the 95% intervals of the standings miss the true ratings, in simulated tournaments.

#include "tests/bench/bench.h"
#include "tests/support/simulated_results.h"

namespace hnefatafl::test {
namespace {

constexpr std::array kPairs{1U, 2U, 3U, 5U, 10U, 20U, 50U, 100U};
constexpr int kRatingsInAScenario = 20'000;

/// Where most errors are blank, those that show are the flukes, so the misses are a share of all the ratings.
double percent_missed_in(const Coverage& coverage) {
  return coverage.percent_blank() < 50 ? coverage.percent_missed() : 100.0 * coverage.misses / coverage.ratings;
}

void measure(Bench& bench, const Design& design) {
  fmt::print("{}: % missed (% blank) by pairs a meeting\n{:28}{:<10}\n", design.name, "", fmt::join(kPairs, ""));
  engine::Rng rng(1);
  double most = 0;
  double least = 100;
  for (const double range : {0.0, 100.0, 300.0, 600.0}) {
    for (const Style& style : kStyles) {
      fmt::print("{:3} Elo, {:19}", range, style.name);
      for (const std::uint32_t pairs : kPairs) {
        const Scenario scenario{design, style, pairs, range};
        const Coverage coverage = coverage_in(scenario, kRatingsInAScenario, rng);
        fmt::print("{:10}", fmt::format("{:.1f} ({:.0f})", percent_missed_in(coverage), coverage.percent_blank()));
        most = std::max(most, percent_missed_in(coverage));
        if (scenario.has_evidence() && coverage.percent_blank() < 5) least = std::min(least, coverage.percent_missed());
      }
      fmt::print("\n");
    }
  }
  bench.at_most("most missed, %", most, 8);
  bench.at_least("least missed with ten pairs for each player, %", least, 2);
}

}  // namespace
}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl::test;
  return Bench::run(argc, argv, {}, [](Bench& bench) {
    for (const Design& design : kDesigns) measure(bench, design);
  });
}
