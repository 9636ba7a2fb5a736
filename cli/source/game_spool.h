#pragma once

#include <unordered_map>
#include <vector>

#include "events/journal/sqlite.h"
#include "events/log/packed_events.h"

namespace hnefatafl::cli {

/// Sorts a log's events by game, in a temporary file of about 10 bytes a move. Only active games stay in memory.
class GameSpool {
 public:
  GameSpool();

  /// An event of no game is passed over.
  void add(const events::Recorded& recorded);

  /// The games whose start it has, in the order that they were added.
  const std::vector<events::GameId>& started() const { return started_; }

  /// Visits what it has of the game.
  void replay(events::GameId game, const events::EventVisitor& visit);

 private:
  events::Database file_ = events::Database::temporary();
  std::unordered_map<events::GameId, events::PackedEvents> active_;
  std::vector<events::GameId> started_;
};

}  // namespace hnefatafl::cli
