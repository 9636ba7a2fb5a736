// Runs the actors and the log through seeded faults. docs/development.md lists what it checks.
// Usage: simulation [--seeds COUNT] [--from SEED], or simulation --seed SEED to trace one

#include <unistd.h>

#include <csignal>

#include "actors/runtime/diagnostics.h"
#include "tests/bench/bench.h"
#include "tests/simulation/ledger.h"
#include "tests/simulation/world.h"

namespace hnefatafl::test {
namespace {

constexpr std::uint64_t kUsualSeeds = 300;
constexpr unsigned kMostSecondsASeed = 30;

std::string last_words;

/// So that a crash or a hang names its seed too.
void watch_over(std::uint64_t seed) {
  last_words = fmt::format("seed {0} has crashed or hung\nTo repeat it: simulation --seed {0}\n", seed);
  for (const int fatal : {SIGABRT, SIGALRM, SIGSEGV}) {
    std::signal(fatal, [](int number) {
      std::ignore = write(STDERR_FILENO, last_words.data(), last_words.size());
      std::signal(number, SIG_DFL);
      std::raise(number);
    });
  }
  alarm(kMostSecondsASeed);
}

void run_seeds(std::uint64_t first, std::uint64_t count, bool is_traced) {
  Counts counts;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    watch_over(seed);
    try {
      const auto history = run_world(seed, counts, is_traced);
      if (Counts uncounted; seed == first)
        require(history == run_world(seed, uncounted, false), "a second run gives other events");
    } catch (const std::exception& error) {
      throw std::runtime_error(
          fmt::format("seed {0} fails: {1}\nTo repeat it: simulation --seed {0}", seed, error.what()));
    }
  }
  fmt::print("{} seeds passed\n", count);
  for (const auto& [what, times] : counts) fmt::print("{:>12} {}\n", times, what);
  if (count < kUsualSeeds) return;
  for (const char* what : {"acknowledged writes",
                           "dropped events",
                           "restarts",
                           "killed actors",
                           "killed games",
                           "king_escaped",
                           "repetition",
                           "resignation",
                           "timeout",
                           "forfeit",
                           "cancelled",
                           "SPRT verdicts",
                           "archived events",
                           "interrupted upgrades",
                           "replays from the archive",
                           "replays during a rebuild",
                           "PlayerBanned",
                           "PlayerRenamed",
                           "TournamentPaused",
                           "EntrantAdded",
                           "EntrantReinstated",
                           "TournamentReopened",
                           "TournamentVoided",
                           "RatingReturned",
                           "ChallengeClosed",
                           "games from challenges",
                           "games on ladders"})
    require(counts[what] > 0, "no seed had any {}", what);
}

}  // namespace
}  // namespace hnefatafl::test

int main(int argc, char** argv) {
  using namespace hnefatafl;
  return test::Bench::run(argc, argv, {"--seeds", "--from", "--seed"}, [](const test::Bench& bench) {
    if (const auto seed = bench.option("--seed")) return test::run_seeds(std::stoull(*seed), 1, true);
    set_lowest_severity(actors::Severity::off);
    const auto count = bench.option("--seeds");
    test::run_seeds(std::stoull(bench.option("--from").value_or("1")), count ? std::stoull(*count) : test::kUsualSeeds,
                    false);
  });
}
