#include "events/archive/resumed_journal.h"

#include "events/journal/layout.h"

namespace hnefatafl::events {
namespace {

/// So many events before the snapshot are still checked, since a journal is most often damaged near its end.
constexpr Seq kEventsCheckedAtStart = 65'536;

}  // namespace

ResumedJournal::ResumedJournal(const std::filesystem::path& file, Fingerprints fingerprints)
    : index(index_in(file.parent_path())) {
  std::string log_id;
  Snapshot stored;
  // The index is read first, since a server may be writing both, and it must not be ahead.
  try {
    if (file != journal_in(file.parent_path())) throw IndexFault::missing();
    ReadConnection connection(index);
    query_index(connection, [&](Database& database, const IndexHead& head) {
      log_id = head.log_id;
      stored = read_snapshot(database, fingerprints);
    });
  } catch (const IndexFault& found) {
    fault = found;
  } catch (const SqliteError& error) {
    fault = IndexFault::unreadable(error.what());
  }
  reader = std::make_unique<JournalReader>(file);
  if (!fault && (log_id != reader->header().log_id || !reader->holds(stored.last, kEventsCheckedAtStart)))
    fault = IndexFault::of_another("journal");
  if (fault) return;
  snapshot = std::make_shared<Snapshot>(std::move(stored));
  reader->skip_to(*snapshot);
}

ResumedJournal::ResumedJournal(const std::filesystem::path& file, IndexFault cause)
    : index(index_in(file.parent_path())), reader(std::make_unique<JournalReader>(file)), fault(std::move(cause)) {}

}  // namespace hnefatafl::events
