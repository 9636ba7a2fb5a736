#pragma once

#include <map>
#include <vector>

#include "events/log/snapshot.h"
#include "events/projections/game_filter.h"
#include "events/support/game_table.h"

namespace hnefatafl::events {

/// A projection with a few bytes about each game, to list them without a replay. It leaves the games that its snapshot
/// has settled to the archive.
class Catalog {
 public:
  explicit Catalog(const Snapshot& snapshot);

  /// For a log of that game alone.
  explicit Catalog(GameId only_game) : games_(number_of(only_game) - 1) {}

  void add(const Recorded& recorded);

  /// The snapshot's events must have been added.
  void advance_to(const Snapshot& snapshot);

  std::uint32_t games_started() const { return games_.count(); }
  bool has_started(GameId game) const { return games_.has_started(game); }
  bool is_active(GameId game) const;

  /// The newest first.
  std::vector<GameSummary> select(const GameFilter& filter) const;

  /// What to ask the archive, if it can add to that. It may be ahead, so games that are unknown here are left out.
  std::optional<GameFilter> for_archive(GameFilter filter) const;

 private:
  void list(const GameSummary& game);
  void void_game(const GameVoided& voided, Seq seq);

  GameTable<GameSummary> games_;
  bool has_archived_ = false;

  std::map<GameId, Seq> voided_;  ///< Since the snapshot. These are held even if that has settled them.
  // The ids are in order.
  std::vector<GameId> active_;
  std::map<GameList, std::vector<GameId>> lists_;
};

}  // namespace hnefatafl::events
