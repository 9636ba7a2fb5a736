#pragma once

#include <memory>
#include <optional>

#include "events/archive/index_tables.h"
#include "events/journal/journal_reader.h"

namespace hnefatafl::events {

/// A journal that is opened at the snapshot of its index, so that only the events after that are left to read.
struct ResumedJournal {
  /// An index that cannot be used is passed over.
  explicit ResumedJournal(const std::filesystem::path& file, Fingerprints fingerprints = Fingerprints::read);

  /// Opens it at its start, for that reason.
  ResumedJournal(const std::filesystem::path& file, IndexFault cause);

  std::filesystem::path index;
  std::unique_ptr<JournalReader> reader;
  SnapshotPtr snapshot = empty_snapshot();
  std::optional<IndexFault> fault;  ///< Why the snapshot is the empty one, if so.

  Seq events_left() const { return reader->header().events - reader->state().last_seq; }
};

}  // namespace hnefatafl::events
