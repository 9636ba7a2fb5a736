#pragma once

// Consecutive events as the bytes of one journal row. docs/events.md gives the layout.

#include <cstdint>
#include <string>
#include <string_view>

#include "events/event.h"

namespace hnefatafl::events {

/// The most events of a row. It also bounds how long the log is locked to fill one.
inline constexpr Seq kLargestBatch = 4096;

class BatchWriter {
 public:
  void add(const Recorded& recorded);
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  Instant last_time_;
};

/// Visits the events, numbered from `first`, and gives the last one's number. Throws `BadRecord`.
Seq read_batch(std::string_view bytes, Seq first, const EventVisitor& visit);

/// The CRC-32 of a row's bytes, seeded with its key, so that a row in the wrong place fails too.
std::int64_t checksum(std::uint64_t key, std::string_view bytes);

}  // namespace hnefatafl::events
