#pragma once

#include <mutex>
#include <optional>

#include "events/archive/index_tables.h"

namespace hnefatafl::events {

/// The archive cannot answer for now. The text is a clause, and names no file.
class ArchiveError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Reads the part of a log that is not in memory: events from the journal, by way of the index. Thread-safe.
/// Every read waits for the disk. It throws `ArchiveError`, or a `SourceError` if the journal is damaged.
class Archive {
 public:
  /// The index holds the log with that id, at least up to `seq`.
  Archive(const std::filesystem::path& journal, const std::filesystem::path& index, IndexHead expected);

  /// Visits the events with `after < seq <= up_to`: those of the whole log, or of a settled game.
  void read(Seq after, Seq up_to, const EventVisitor& visit) const;
  void replay(GameId game, Seq after, Seq up_to, const EventVisitor& visit) const;

  /// The events of each of these settled games, up to that one. Games that were played side by side share the rows of
  /// the journal, so this is far quicker than a replay of each.
  std::vector<std::vector<Recorded>> events_of(std::span<const GameId> games, Seq up_to, Seq after = 0) const;

  /// Of a settled game, just before that event.
  MoveOrder move_order(GameId game, Seq seq) const;

  // The newest first.
  std::vector<GameSummary> select(const GameFilter& filter) const;
  std::vector<RatingPoint> ratings(RatedGames games) const;

  /// Each player's last rating by that moment, among those named. Some may have none.
  std::vector<PlayerRating> ratings_at(Moment moment, std::span<const RatedGames> players) const;

  // For whoever keeps the index.

  /// From now on, an index that ends before `seq` is at fault.
  void expect(Seq seq);

  /// What a read has found wrong with the index. No other is tried until `use_index`.
  std::optional<IndexFault> fault() const;
  void use_index(const std::filesystem::path& index);

 private:
  // These need the lock.
  void query_journal(const std::function<void(Database&)>& steps) const;
  void look_up(const std::function<void(Database&)>& steps) const;
  [[noreturn]] void give_up_on_index(const IndexFault& fault) const;

  mutable std::mutex mutex_;
  mutable ReadConnection journal_;
  mutable ReadConnection index_;
  IndexHead expected_;
  mutable std::optional<IndexFault> fault_;
};

}  // namespace hnefatafl::events
