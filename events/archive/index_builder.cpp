#include "events/archive/index_builder.h"

#include <fmt/core.h>

namespace hnefatafl::events {

IndexBuilder::IndexBuilder(std::filesystem::path file, std::string log_id, SnapshotPtr from, Seq interval)
    : file_(std::move(file)),
      log_id_(std::move(log_id)),
      snapshot_(std::move(from)),
      interval_(interval),
      tried_at_(snapshot_->seq()),
      indexer_(*snapshot_) {}

void IndexBuilder::checkpoint() {
  tried_at_ = indexer_.seq();
  rows_tried_ = indexer_.rows().size();
  const bool is_first = snapshot_->seq() == 0;
  if (!is_first && !exists(file_)) throw IndexFault::missing();
  SnapshotPtr taken = std::make_shared<Snapshot>(indexer_.snapshot());
  try {
    if (is_first) {
      database_.reset();
      remove_database(file_);
    }
    if (!database_) open();
    database_->transact([&] {
      if (is_first) create_index_tables(*database_);
      write_index_rows(*database_, indexer_.rows());
      snapshot_bytes_ = write_snapshot(*database_, log_id_, *taken);
    });
  } catch (const SqliteError& error) {
    if (error.is_damage() && !is_first) throw IndexFault::damaged(error.what());
    throw std::runtime_error(fmt::format("{}: cannot write the index: {}", file_.string(), error.what()));
  }
  indexer_.rows() = {};
  rows_tried_ = 0;
  snapshot_ = std::move(taken);
}

// A power cut may undo the last checkpoints, since they are not synced, but it leaves a sound file.
void IndexBuilder::open() {
  Database database(file_, Database::Mode::create);
  database.execute(
      "PRAGMA secure_delete = OFF; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
      "PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -8192");
  database_.emplace(std::move(database));
}

}  // namespace hnefatafl::events
