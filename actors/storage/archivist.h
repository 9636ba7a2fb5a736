#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "events/archive/archive.h"
#include "events/archive/index_builder.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {

/// Moves the settled part of a log out of memory: it indexes the committed events, and has the log advance to each new
/// snapshot. A replica's takes the snapshots from the writer's index instead, for as long as that serves.
///
/// No step throws, and none is needed to keep an event. For one thread at a time.
class Archivist {
 public:
  struct Setup {
    std::filesystem::path journal;
    std::function<std::filesystem::path()> own_index;  ///< Where it may build one.
    events::Seq interval = events::kCheckpointInterval;
  };

  /// Whether a replica had better build an index than keep so many events in memory.
  static bool is_too_far_behind(const events::Snapshot& snapshot, events::Seq head);

  /// The builder stands at the log's base. Without one, another process keeps the index.
  Archivist(events::Log& log, events::Archive& archive, Setup setup, std::unique_ptr<events::IndexBuilder> builder);

  /// Takes the steps below as they fall due until it is stopped, and then a last checkpoint.
  void run(const std::stop_token& stop);

  /// Takes in what is new.
  void catch_up();
  void checkpoint();

  /// Offers the log a snapshot, which it takes once its followers have come so far.
  void release();

  /// Rebuilds the index, if it has been found at fault. Says whether it is sound now.
  bool repair(const std::stop_token& stop = {});

 private:
  using Stopwatch = std::chrono::steady_clock;

  void supervised(const std::function<void()>& step);
  void adopt_writers_snapshot();

  events::Log& log_;
  events::Archive& archive_;
  Setup setup_;
  std::unique_ptr<events::IndexBuilder> builder_;
  std::optional<events::ReadConnection> writers_index_;
  events::Follower follower_;
  std::optional<events::IndexFault> fault_;
  events::SnapshotPtr latest_;
  events::SnapshotPtr offered_;
  Stopwatch::time_point next_checkpoint_;
  bool is_failing_ = false;
};

}  // namespace hnefatafl::actors
