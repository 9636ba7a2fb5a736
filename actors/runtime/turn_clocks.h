#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "actors/runtime/clock.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {

/// How long the side to move has been thinking, in each game that this server times. Thread-safe.
///
/// A turn is named by the seq of the event that began it. Its clock starts when that event is committed, since no
/// player can learn of it sooner. None of this is stored: after a restart or a journal fault, every turn starts afresh.
class TurnClocks {
 public:
  /// It must outlive all that appends to the log or commits it.
  TurnClocks(events::Log& log, const Clock& clock);

  /// No clock runs before this, which a server calls once it is listening.
  void start();

  /// Zero while the turn's clock is not running.
  events::Millis thinking_time(events::GameId game, events::Seq turn, events::Instant now);

  /// Keeps a turn's clock from running until `release`. Neither touches a later turn, or one of a later epoch.
  void hold(events::GameId game, events::Mark turn);
  void release(events::GameId game, events::Mark turn);

 private:
  struct TurnStart {
    events::Seq turn = 0;
    events::Instant time;
  };

  // These need the lock.
  void catch_up();
  void note(const events::Recorded& recorded);
  void follow_epoch();

  events::Log& log_;
  const Clock& clock_;
  std::mutex mutex_;
  events::Epoch epoch_;
  std::optional<events::Instant> running_since_;  ///< Empty before `start`, and while the journal is failing.
  bool has_started_ = false;
  std::unordered_map<events::GameId, TurnStart> starts_;  ///< Of each active game's last committed turn.
  std::unordered_map<events::GameId, events::Seq> held_;
  events::Follower follower_;
};

}  // namespace hnefatafl::actors
