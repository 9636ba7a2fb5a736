#pragma once

#include <filesystem>

#include "events/support/descriptor.h"

namespace hnefatafl::events {

/// The sole right to write in a folder, for as long as this object and the process live.
class DataFolder {
 public:
  /// Makes the folder if it is missing. Throws if another process holds it.
  explicit DataFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  /// Whether there is a journal here, or a part of one.
  bool holds_log() const;

  /// Puts the folder's list of files on disk.
  void sync() const;

 private:
  std::filesystem::path path_;
  Descriptor descriptor_;
};

}  // namespace hnefatafl::events
