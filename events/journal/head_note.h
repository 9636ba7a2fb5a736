#pragma once

#include <filesystem>
#include <fstream>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// A small file beside an open journal that says how far it has committed. SQLite takes damage in its write-ahead log
/// for an unfinished write and drops the rest in silence; this is how such a loss shows.
/// The note is never synced and may fail to be written, so it can be behind the journal, but never ahead of it.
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
