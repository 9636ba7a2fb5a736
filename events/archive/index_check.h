#pragma once

#include "events/archive/indexer.h"
#include "events/archive/resumed_journal.h"

namespace hnefatafl::events {

/// Compares an index with the fold of the events that it was made from. It throws an `IndexFault` where they differ.
class IndexCheck {
 public:
  explicit IndexCheck(const std::filesystem::path& index);

  /// To be given every event of the journal, which was opened after the index.
  void add(const Recorded& recorded);

 private:
  void compare_rows();
  void compare_snapshot() const;

  ReadConnection index_;
  Snapshot stored_;
  std::vector<std::string> names_stored_;  ///< As of that snapshot, since a writer may go on to change them.
  std::size_t rows_stored_ = 0;
  std::size_t rows_compared_ = 0;
  std::set<GameId> voided_;
  Indexer indexer_{Snapshot{}};
};

}  // namespace hnefatafl::events
