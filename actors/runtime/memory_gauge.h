#pragma once

#include <atomic>
#include <cstddef>

#include "events/support/descriptor.h"

namespace hnefatafl::actors {

/// Reads the process's resident memory. It keeps its file open, so it works when descriptors run out. Thread-safe.
class MemoryGauge {
 public:
  MemoryGauge();

  /// 0 on a system without /proc.
  std::size_t resident_bytes() const;

  /// Counts what the active games will take by their end. Tells the operator when the answer changes.
  bool has_reached(std::size_t limit, std::size_t active_games);

  /// Whether it is a twentieth past the limit.
  bool has_overrun(std::size_t limit) const { return resident_bytes() >= limit + limit / 20; }

 private:
  events::Descriptor statm_;
  std::atomic<bool> had_reached_ = false;
};

}  // namespace hnefatafl::actors
