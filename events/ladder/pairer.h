#pragma once

#include <functional>

#include "events/ladder/beliefs.h"
#include "events/tournament/progress.h"

namespace hnefatafl::events {

/// Whether the player is there to move, and has shown it at that time or later.
using IsPresent = std::function<bool(PlayerId player, Instant since)>;

/// Chooses one ladder's games. It is no part of the log: a new one starts from the results.
///
/// Two bots come free together, so pairing at once would keep them together for ever. A bot therefore waits for an
/// opponent that is nearly the best that it could get, for as long as its last game took. After that, any will do.
class LadderPairer {
 public:
  /// As `decide`, and then at most one game. Repeat it until it gives no event.
  Decision advance(const Tournaments& all, const AdvanceTournament& command, const IsPresent& is_present, Instant now);

  /// When to advance again, even if nothing happens.
  std::optional<Instant> next_look() const { return next_look_; }

 private:
  struct Seeker {
    bool is_free = false;
    bool is_patient = false;
    bool has_looked = false;  ///< In vain, since it last changed. Then it is for others to find it.
    std::uint32_t playing = 0;
    Instant last_start{};
    Instant patient_until{};
    double best_fit = 0;  ///< Among all who are free or playing.
  };

  void call_roll(const Tournament& ladder, const IsPresent& is_present, Instant now);
  std::optional<std::uint32_t> opponent_for(std::uint32_t place, const Tournament& ladder, const Schedule& schedule);
  bool accepts(std::uint32_t chooser, std::uint32_t offered, double fit) const;

  LadderBeliefs beliefs_;
  std::vector<Seeker> seekers_;
  std::optional<Instant> next_look_;
};

/// The next game of two rows: the second of a pair that is half played, or else the first of a new one.
GameStarted ladder_game(const Tournaments& all, const Tournament& ladder, std::uint32_t one, std::uint32_t other);

}  // namespace hnefatafl::events
