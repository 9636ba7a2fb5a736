#pragma once

#include <vector>

#include "cli/source/source.h"
#include "events/archive/archive.h"
#include "events/projections/catalog.h"

namespace hnefatafl::cli {

/// A source for questions that need little of it. A folder's index, if sound, stands in for the events before its
/// snapshot. Any other source is read from its start. Nothing is written, and only one question can be asked.
class IndexedSource {
 public:
  /// `game` is the hint of `open_source`.
  explicit IndexedSource(const std::string& source, std::optional<events::GameId> game = std::nullopt);

  /// After a question, it has been read to its end.
  events::LogReader& reader() { return *reader_; }
  const events::LogReader& reader() const { return *reader_; }

  /// Where the reader begins, and what has the games that it has settled, if any.
  const events::SnapshotPtr& snapshot() const { return snapshot_; }
  const events::Archive& archive() const { return archive_.value(); }

  /// Throws if it has none.
  std::vector<events::Recorded> events_of(events::GameId game);

  /// `make_filter` may look at the reader's state.
  std::vector<events::GameSummary> select(const std::function<events::GameFilter()>& make_filter);

  /// None in a log of games alone.
  events::Tournaments tournaments();

 private:
  void open_journal(const std::filesystem::path& file, events::Fingerprints fingerprints);

  /// Runs `ask`, and once more from the journal's start if the index proves damaged.
  template <class Ask>
  auto with_fallback(Ask ask);

  std::string source_;
  std::unique_ptr<events::LogReader> reader_;
  events::SnapshotPtr snapshot_ = events::empty_snapshot();
  std::optional<events::Archive> archive_;
};

}  // namespace hnefatafl::cli
