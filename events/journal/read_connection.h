#pragma once

#include <optional>

#include "events/journal/sqlite.h"

namespace hnefatafl::events {

/// Reads a database that another process may start or stop writing, or replace, at any time. It changes nothing, and
/// works in a folder that is full or read-only. For one thread at a time.
class ReadConnection {
 public:
  explicit ReadConnection(std::filesystem::path file) : file_(std::move(file)) {}

  const std::filesystem::path& file() const { return file_; }

  /// Runs `steps` in one transaction, and again if a writer has disturbed it. Throws `SqliteError`.
  void query(const std::function<void(Database&)>& steps);

 private:
  struct Files {
    std::uint64_t inode = 0;
    std::int64_t written_at = 0;
    bool has_wal = false;
    bool has_shm = false;

    bool operator==(const Files&) const = default;
  };

  void open();
  Files look() const;
  bool was_disturbed() const;

  std::filesystem::path file_;
  std::filesystem::path real_file_;  ///< SQLite keeps the side files beside the target of a link.
  Files opened_on_;
  std::optional<Database> database_;
};

}  // namespace hnefatafl::events
