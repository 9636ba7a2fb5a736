#pragma once

#include <filesystem>
#include <fstream>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// A sidecar file with an open journal's committed head. SQLite takes damage in its write-ahead log for a torn write
/// and silently drops the rest; this note detects such a loss. It is never synced and may fail to be written, so it can
/// be behind the journal, but never ahead of it.
class HeadNote {
 public:
  static std::filesystem::path path_for(std::filesystem::path journal) { return journal += "-head"; }

  /// 0 if there is no note, or none that can be trusted.
  static Seq read(const std::filesystem::path& journal);

  explicit HeadNote(const std::filesystem::path& journal) : path_(path_for(journal)) {}
  ~HeadNote();
  HeadNote(const HeadNote&) = delete;
  HeadNote& operator=(const HeadNote&) = delete;

  void write(Seq head);

 private:
  std::filesystem::path path_;
  std::ofstream file_;
};

}  // namespace hnefatafl::events
