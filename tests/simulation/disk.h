#pragma once

#include <string>
#include <vector>

#include "events/log/log.h"
#include "tests/simulation/ledger.h"

namespace hnefatafl::test {

/// What outlives a crash: the journal's own batches of bytes, kept in memory.
class Disk {
 public:
  /// Stores the log's events up to there.
  void write(const events::Log& log, events::Seq up_to);

  const Ledger& ledger() const { return ledger_; }

  /// Reads it as a starting server does.
  std::vector<events::Recorded> load() const;

  /// Judges it as the `verify` command does, and has it exported and read again.
  void verify() const;

 private:
  std::vector<std::string> batches_;
  Ledger ledger_;
};

}  // namespace hnefatafl::test
