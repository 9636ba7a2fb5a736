#pragma once

// A ladder of bots of known strength, with the real pairing and fit, and results drawn by lot.

#include <map>

#include "events/ladder/pairer.h"
#include "events/tournament/standings.h"
#include "tests/support/simulated_results.h"

namespace hnefatafl::test {

class SimulatedLadder {
 public:
  enum class Pairing { real, at_random };

  struct Bot {
    events::PlayerId player{};
    double elo = 0;  ///< Over House-1.
    bool comes_and_goes = false;
    bool is_present = true;
    std::uint32_t games = 0;
  };

  SimulatedLadder(const Style& style, std::uint64_t seed);

  /// Gives its place among `bots`.
  std::size_t add_bot(double elo, bool comes_and_goes);

  /// Until the next game ends.
  void play_one(Pairing pairing);

  /// The house's come first.
  const std::vector<Bot>& bots() const { return bots_; }

  const events::Tournaments& state() const { return all_; }
  const events::Tournament& ladder() const { return all_.all.front(); }

  /// In the order of `bots`.
  std::vector<std::optional<engine::EloEstimate>> ratings() const;

  /// Of the time for which bots were present.
  double share_spent_playing() const { return time_playing_ / time_present_; }

 private:
  void record(events::Event event);
  void start(events::GameStarted started);
  void start_a_random_round();
  void pass_until(events::Instant time);

  Style style_;
  engine::Rng rng_;
  events::Tournaments all_;
  events::LadderPairer pairer_;
  events::Seq seq_ = 0;
  events::Instant now_{std::chrono::hours(1)};
  std::vector<Bot> bots_;
  std::multimap<events::Instant, events::GameEnded> under_way_;
  std::map<std::uint32_t, unsigned> second_games_;  ///< By meeting, the half points that its first row will get.
  double time_present_ = 0;
  double time_playing_ = 0;
};

}  // namespace hnefatafl::test
