#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "actors/runtime/listening_clock.h"
#include "events/game/game.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {

/// How long the side to move has been thinking, in each game that this server times. Its instants are in listening
/// time. Thread-safe.
///
/// A turn is named by the seq of the event that began it. Its clock starts when that event is committed, since no
/// player can learn of it sooner. None of this is stored: after a restart or a journal fault, every turn starts afresh,
/// and for the `reconnect_time` no turn starts until its player has fetched it. A tournament's pause stops the clocks
/// of its games.
class TurnClocks {
 public:
  /// It must outlive all that appends to the log or commits it.
  TurnClocks(events::Log& log, const Clock& clock, events::Millis reconnect_time = {});

  /// No clock runs before this, which a server calls once it is listening.
  void start();

  const ListeningClock& time() const { return listening_; }
  ListeningClock& time() { return listening_; }

  /// The thinking time is zero while the turn's clock is not running.
  events::TurnSoFar look_at(events::GameId game, events::Seq turn, events::Instant now);

  /// Notes that the player is being given the turn, and gives the thinking time.
  events::Millis fetch(events::GameId game, events::Seq turn, events::Instant now);

  /// Keeps a turn's clock from running until `release`. Neither touches a later turn, or one of a later epoch.
  void hold(events::GameId game, events::Mark turn);
  void release(events::GameId game, events::Mark turn);

  /// The listening clock's beat. Gives the length of a stall that is long enough to record, if it ends one.
  std::optional<events::Millis> beat();

  /// Those that the active games have yet to record. An actor of an earlier epoch gets none.
  std::vector<events::Interruption> take_interruptions(events::Epoch epoch);

  std::size_t active_games();

 private:
  struct Turn {
    events::Seq seq = 0;
    events::Instant start;
    std::optional<bool> was_fetched = false;
    events::TournamentId tournament{};  ///< 0 outside any.
  };

  // These need the lock.
  Turn* find_running(events::GameId game, events::Seq turn);
  events::TurnSoFar so_far(const Turn& turn, events::Instant now) const;
  void resume(events::TournamentId tournament, events::Instant now);
  void catch_up();
  void note(const events::Recorded& recorded, events::Instant now);
  void follow_epoch();
  void run_again(events::GameInterrupted::Cause cause);

  events::Log& log_;
  const Clock& clock_;
  ListeningClock listening_{clock_};
  events::Millis reconnect_time_;
  std::mutex mutex_;
  events::Epoch epoch_;
  bool has_started_ = false;
  std::optional<events::Instant> stopped_at_;  ///< By the plain clock. Set before `start`, and while the journal fails.
  events::Instant reconnect_until_;
  std::vector<events::Interruption> interruptions_;
  std::unordered_map<events::GameId, Turn> turns_;  ///< Each active game's last committed one.
  std::unordered_map<events::GameId, events::Seq> held_;
  std::unordered_map<events::TournamentId, events::Instant> paused_at_;
  events::Follower follower_;
};

}  // namespace hnefatafl::actors
