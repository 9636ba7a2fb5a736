#pragma once

#include <optional>
#include <span>

#include "events/journal/batch.h"
#include "events/journal/data_folder.h"
#include "events/journal/journal_tables.h"

namespace hnefatafl::events {

/// A new journal, written an event at a time under another name. It appears whole, by a rename, or not at all.
class JournalDraft {
 public:
  /// The draft has `suffix` on its name. One that is left from a crash is replaced.
  JournalDraft(std::filesystem::path file, std::string log_id, const std::string& suffix = ".partial");
  ~JournalDraft();
  JournalDraft(const JournalDraft&) = delete;
  JournalDraft& operator=(const JournalDraft&) = delete;

  void add(const Recorded& recorded);

  /// Adds the keys, and has all of it on disk.
  void finish(std::span<const Keyring::Entry> keys = {});

  /// Gives a finished draft its name, which must be free.
  void publish();

 private:
  void write(const std::function<void()>& step);
  void flush();

  std::filesystem::path file_;
  std::filesystem::path draft_;
  std::optional<Database> database_;
  JournalHead head_;
  BatchWriter batch_;
  Seq flushed_ = 0;
};

}  // namespace hnefatafl::events
