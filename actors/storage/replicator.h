#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stop_token>

#include "events/journal/journal_reader.h"
#include "events/log/log.h"

namespace hnefatafl::actors {

/// Copies the events and keys that another process writes to a journal into a replica's log and keyring.
class Replicator {
 public:
  /// The log stands where the reader does. What is left of the journal is copied before this returns.
  Replicator(std::unique_ptr<events::JournalReader> reader, events::Log& log, events::Keyring& keyring);

  /// Polls until it is stopped, or until the journal is found to be another, when it calls `on_replaced`.
  void run(const std::stop_token& stop, const std::function<void()>& on_replaced);

  /// Whether the last poll failed. Thread-safe.
  bool is_failing() const { return is_failing_; }

 private:
  void copy();

  std::unique_ptr<events::JournalReader> reader_;
  events::Log& log_;
  events::Keyring& keyring_;
  events::EventStamp last_;
  std::atomic<bool> is_failing_ = false;
};

}  // namespace hnefatafl::actors
