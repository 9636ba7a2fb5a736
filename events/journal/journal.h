#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "events/accounts/keyring.h"
#include "events/journal/data_folder.h"
#include "events/journal/head_note.h"
#include "events/journal/sqlite.h"
#include "events/log/log.h"

namespace hnefatafl::events {

/// Writes a log and its keys to SQLite. Each write is one transaction, on disk when the call returns; one that throws
/// has changed nothing. For one thread at a time.
class Journal {
 public:
  /// Opens a journal that a `JournalReader` has found sound.
  explicit Journal(const DataFolder& folder);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  /// Adds the events with `after < seq <= up_to`, where `after` is the journal's last, and the keys.
  void append(const Log& log, Seq after, Seq up_to, std::span<const Keyring::Entry> keys);

  /// Makes this the player's only key.
  void replace_key(const Keyring::Entry& key);

  /// Probes whether the disk takes writes: writes more than a busy commit does, and deletes it. Throws if not.
  void try_out();

 private:
  std::optional<HeadNote> head_note_;  ///< It outlasts the database, whose closing empties the write-ahead log.
  Database database_;
  bool has_appended_ = false;
};

/// The folder's journal, which must be there.
std::filesystem::path find_journal(const std::filesystem::path& folder);

}  // namespace hnefatafl::events
