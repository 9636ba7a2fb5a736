#pragma once

#include <prometheus/histogram.h>

#include <memory>
#include <optional>
#include <thread>

#include "actors/storage/journal_inbox.h"
#include "events/journal/journal.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {

/// The thread that writes appended events to disk and then commits them. Group commit: whatever is appended during one
/// write goes into the next. If a write fails, it suspends the log until the journal takes writes again.
class JournalWriter {
 public:
  /// The journal holds the log's committed events and the first `saved_keys` of the keyring. The rest is written
  /// before this returns.
  JournalWriter(events::Journal& journal, events::Log& log, const events::Keyring& keyring, std::size_t saved_keys,
                std::shared_ptr<JournalInbox> inbox);

  const prometheus::Histogram& commit_seconds() const { return commit_seconds_; }

 private:
  void follow();
  void work(const std::stop_token& stop);
  void write();
  void try_again();

  events::Journal& journal_;
  events::Log& log_;
  const events::Keyring& keyring_;
  std::size_t saved_keys_;
  std::shared_ptr<JournalInbox> inbox_;
  std::optional<events::Follower> follower_;  ///< There is none while the log is suspended.
  prometheus::Histogram commit_seconds_{{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5}};
  std::jthread thread_;
};

}  // namespace hnefatafl::actors
