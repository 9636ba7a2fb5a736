#pragma once

#include <map>
#include <vector>

#include "events/log/snapshot.h"
#include "events/projections/game_filter.h"
#include "events/support/game_table.h"

namespace hnefatafl::events {

/// A projection with a few bytes about each game, to list them without a replay. It leaves the games that its snapshot
/// has settled to the archive.
class Catalog final : private FinishedGames {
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
  void read_list(const GameList& list, IdRange range, const GameFilter& filter,
                 const std::function<bool(GameId)>& take) const override;
  void read_opening(Opening opening, IdRange range, const std::function<bool(const GameSummary&)>& take) const override;
  bool has_voided() const override { return true; }

  GameFilter with_ranges(GameFilter filter) const;
  void list(const GameSummary& game);
  void void_game(GameId id, Seq seq);

  GameTable<GameSummary> games_;
  StartTimes start_times_;  ///< Of the archived games too.
  bool has_archived_ = false;

  std::map<GameId, Seq> voided_;  ///< Since the snapshot.
  // The ids are in order.
  std::vector<GameId> active_;
  std::map<GameList, std::vector<GameId>> lists_;
  std::map<Opening, std::vector<GameId>> by_opening_;
};

}  // namespace hnefatafl::events
