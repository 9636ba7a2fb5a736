#pragma once

#include <optional>
#include <string>

#include "actors/storage/journal_writer.h"
#include "events/journal/journal.h"

namespace hnefatafl::actors {

/// A server's log and keys: in memory alone, or loaded from a data folder and kept there.
class Storage {
 public:
  /// The folder and its journal are made if they are missing. A journal that is refused is left as it was.
  explicit Storage(const std::optional<std::string>& data);

  events::Log& log() { return *log_; }
  events::Keyring& keyring() { return keyring_; }
  events::Instant last_event_time() const { return last_event_time_; }

  /// Null if there is no journal.
  const std::shared_ptr<JournalInbox>& journal_inbox() const { return journal_inbox_; }

  /// Starts the thread that commits the log's events. Null if there is no journal.
  std::unique_ptr<JournalWriter> start_writer();

 private:
  void load();

  std::optional<events::DataFolder> folder_;
  std::optional<events::Log> log_;
  events::Keyring keyring_;
  std::size_t loaded_keys_ = 0;
  events::Instant last_event_time_;
  std::optional<events::Journal> journal_;
  std::shared_ptr<JournalInbox> journal_inbox_;
};

}  // namespace hnefatafl::actors
