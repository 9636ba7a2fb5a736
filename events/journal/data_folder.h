#pragma once

#include <filesystem>

#include "events/support/descriptor.h"

namespace hnefatafl::events {

/// An exclusive lock (`flock`) on a data folder, held until this object is destroyed or the process dies.
class DataFolder {
 public:
  /// Makes the folder if it is missing. Throws if another process holds it.
  explicit DataFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  /// Whether there is a journal here, or a part of one.
  bool holds_log() const;

  /// Calls `fsync` on the directory, which makes a rename in it durable.
  void sync() const;

 private:
  std::filesystem::path path_;
  Descriptor descriptor_;
};

}  // namespace hnefatafl::events
