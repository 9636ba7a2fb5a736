#pragma once

#include <optional>

#include "actors/storage/storage.h"
#include "tests/simulation/ledger.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {

/// A real data folder, and the server's storage on it without its threads. It is in memory, where a sync is free.
class Disk {
 public:
  /// Opens it as a starting server does. With `room`, no file can grow past that size, and it may give false.
  bool open(events::Seq checkpoint_interval, std::optional<std::size_t> room = std::nullopt);

  /// With no last checkpoint, as in a crash.
  void close() { storage_.reset(); }

  events::Log& log() { return storage_->log(); }
  actors::Archivist& archivist() { return storage_->archivist(); }

  /// Stores the log's events up to there.
  void write(events::Seq up_to);
  void checkpoint_with_room(std::size_t room);

  /// The folder is then as a release left it.
  void lose_index() const;

  /// Requires that it is closed.
  void spoil_index() const;

  /// What has been stored, kept apart from the folder.
  const Ledger& ledger() const { return ledger_; }

  /// Starts on it once more. Then judges it as the `verify` command does, and has it exported and read again.
  void verify();

 private:
  Scratch folder_{"/dev/shm"};
  std::optional<actors::Storage> storage_;
  Ledger ledger_;
};

}  // namespace hnefatafl::test
