#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "events/support/descriptor.h"

namespace hnefatafl::events {

/// An exclusive lock (`flock`) on a folder, held until the descriptor is closed or the process dies. Throws if another
/// process holds it.
Descriptor lock_folder(const std::filesystem::path& folder);

/// Calls `fsync` on the directory, which makes a rename in it durable.
void sync_folder(const std::filesystem::path& folder);

/// A data folder that this process alone writes.
class DataFolder {
 public:
  /// Makes the folder if it is missing, and locks it.
  explicit DataFolder(std::filesystem::path path);

  /// What root has made in another user's folder is given to that user, whose server could not open it otherwise.
  ~DataFolder();
  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Whether there is a journal here, or a part of one.
  bool holds_log() const;

  /// Why the folder or one of its files may not be written, if so, such as "Read-only file system". SQLite would open
  /// such a file for reading, and fail only at the first write.
  std::optional<std::string> fault_in_writing() const;
  void check_writable() const;

  /// Moves the journal and its side files into a new folder inside this one, and gives that.
  std::filesystem::path set_journal_aside() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace hnefatafl::events
