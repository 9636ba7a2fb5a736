#pragma once

#include <array>
#include <span>
#include <vector>

#include "events/log/event_store.h"
#include "events/log/snapshot.h"
#include "events/support/game_table.h"

namespace hnefatafl::events {

/// The part of a log that is in memory: a snapshot, the events after it, and an index of each game's.
class Tail {
 public:
  explicit Tail(SnapshotPtr snapshot);

  const SnapshotPtr& snapshot() const { return snapshot_; }
  const EventStore& events() const { return store_; }
  Seq base() const { return store_.base(); }
  Seq last() const { return store_.last(); }

  /// Throws unless these can come next: every game that they name has started, and there is room.
  void check(std::span<const Event> events) const;

  /// Gives `GameStarted` the next game id, and likewise a `GameEnded` of game 0.
  void push_back(const Event& event, Instant time);
  void drop_after(Seq seq);

  /// Frees the events that a later snapshot stands for.
  void advance_to(SnapshotPtr snapshot);

  /// The stream has no event after this one.
  Seq head_of(StreamId stream) const;

  /// Visits a game's events with `after < seq <= up_to`, but for those of a settled game that precede the snapshot.
  /// Gives the last one's seq, or else `after`.
  Seq replay(GameId game, Seq after, Seq up_to, const EventVisitor& visit) const;

 private:
  /// Seqs less the base.
  using Offsets = std::vector<std::uint32_t>;

  SnapshotPtr snapshot_;
  EventStore store_;
  std::array<Seq, 5> topic_heads_{};
  GameTable<Offsets> games_;
};

}  // namespace hnefatafl::events
