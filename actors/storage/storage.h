#pragma once

#include <optional>
#include <string>
#include <thread>

#include "actors/storage/archivist.h"
#include "actors/storage/journal_writer.h"
#include "actors/storage/replicator.h"
#include "events/archive/resumed_journal.h"
#include "events/journal/journal.h"
#include "events/support/temporary_folder.h"

namespace hnefatafl::actors {

/// A server's log and keys: in memory alone, kept in a data folder, or following one that another process keeps.
class Storage {
 public:
  enum class Access { write, read_only };

  /// What keeps the log and the folder in step. They stop in the reverse of this order.
  struct Threads {
    std::jthread archivist;
    std::jthread replicator;
    std::unique_ptr<JournalWriter> writer;  ///< Null unless there is a journal to write.
  };

  /// For writing, the folder, its journal and its index are made if they are missing. A journal that is refused is left
  /// as it was.
  explicit Storage(const std::optional<std::string>& data, Access access = Access::write,
                   events::Seq checkpoint_interval = events::kCheckpointInterval);

  events::Log& log() { return *log_; }
  events::Keyring& keyring() { return keyring_; }
  events::Instant last_event_time() const { return log_->snapshot()->latest_time; }

  /// Null unless there is a journal to write.
  const std::shared_ptr<JournalInbox>& journal_inbox() const { return journal_inbox_; }

  /// A replica calls `on_replaced`, on a thread of its own, if the folder comes to hold another log.
  Threads start(const std::function<void()>& on_replaced = [] {});

  /// Whether the folder can be written, or for a replica, followed. Thread-safe, and may wait for the disk.
  bool is_healthy() const;

  // For a caller that takes the threads' steps itself.
  events::Journal& journal() { return *journal_; }
  Archivist& archivist() { return *archivist_; }

 private:
  void open_for_writing(const std::filesystem::path& folder, events::Seq interval);
  void open_read_only(const std::filesystem::path& folder, events::Seq interval);
  void open_log(events::Log::Commit commit, const events::ResumedJournal& journal, const events::IndexBuilder* builder);

  // Readers come last, so that they close first. A writer then takes its side files with it.
  std::optional<events::DataFolder> folder_;
  std::optional<events::TemporaryFolder> private_folder_;
  std::optional<events::Journal> journal_;
  std::shared_ptr<JournalInbox> journal_inbox_;
  events::Keyring keyring_;
  std::size_t loaded_keys_ = 0;
  std::optional<events::Log> log_;
  std::optional<Archivist> archivist_;
  std::optional<events::Archive> archive_;
  std::optional<Replicator> replicator_;
};

}  // namespace hnefatafl::actors
