#pragma once

#include <optional>

#include "events/archive/index_tables.h"
#include "events/archive/indexer.h"

namespace hnefatafl::events {

/// The fewest events between two checkpoints of a busy log.
inline constexpr Seq kCheckpointInterval = 131'072;

/// Keeps an index up with a log. A *checkpoint* stores the new rows and a snapshot in one transaction, so the file is
/// always the whole index of some first part of the log, and a crash costs only the work since.
class IndexBuilder {
 public:
  /// Goes on from the snapshot that the file holds. From an empty one, the first checkpoint replaces the file.
  IndexBuilder(std::filesystem::path file, std::string log_id, SnapshotPtr from, Seq interval = kCheckpointInterval);

  const std::filesystem::path& file() const { return file_; }

  /// That of the last checkpoint.
  const SnapshotPtr& snapshot() const { return snapshot_; }

  void add(const Recorded& recorded) { indexer_.add(recorded); }

  /// A row counts as some events too, since a checkpoint of very many short games would keep the disk from the journal.
  /// A large snapshot is taken less often, so that its cost for each event stays the same.
  bool is_due() const {
    constexpr Seq kEventsLikeARow = 32;
    const Seq work = indexer_.seq() - tried_at_ + kEventsLikeARow * (indexer_.rows().size() - rows_tried_);
    return work >= std::max<Seq>(interval_, snapshot_bytes_ / 4 * interval_ / kCheckpointInterval);
  }

  bool has_news() const { return indexer_.seq() > snapshot_->seq(); }

  /// Throws `IndexFault`, or else an error after which it can be tried again.
  void checkpoint();

 private:
  void open();

  std::filesystem::path file_;
  std::string log_id_;
  SnapshotPtr snapshot_;
  Seq interval_;
  Seq tried_at_;
  std::size_t rows_tried_ = 0;
  std::size_t snapshot_bytes_ = 0;
  Indexer indexer_;
  std::optional<Database> database_;
};

}  // namespace hnefatafl::events
