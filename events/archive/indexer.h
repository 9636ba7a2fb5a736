#pragma once

#include <unordered_map>

#include "events/archive/index_rows.h"
#include "events/challenges/challenges.h"
#include "events/log/snapshot.h"
#include "events/queue/queue.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// The fold that gives the index: a snapshot, and rows for what a snapshot leaves out.
class Indexer {
 public:
  explicit Indexer(const Snapshot& from);

  void add(const Recorded& recorded);

  Seq seq() const { return last_.seq; }
  Snapshot snapshot() const;

  /// They pile up until the caller clears them.
  IndexRows& rows() { return rows_; }
  const IndexRows& rows() const { return rows_; }

 private:
  struct LiveGame {
    PackedEvents events;
    SeqRuns seqs;
    SettledGame row;
  };

  void add_to_game(GameId id, const Recorded& recorded);

  EventStamp last_;
  Instant latest_time_;
  std::uint32_t games_;
  StartTimes start_times_;
  PackedEvents account_events_;
  std::unordered_map<GameId, LiveGame> live_games_;
  Queue queue_;
  Ratings ratings_;
  Tournaments tournaments_;
  Challenges challenges_;
  IndexRows rows_;
};

}  // namespace hnefatafl::events
