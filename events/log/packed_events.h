#pragma once

#include <string>

#include "events/event.h"

namespace hnefatafl::events {

/// Events in order, whose seqs may have gaps, as a few bytes each.
struct PackedEvents {
  std::string bytes;
  Seq last_seq = 0;
  Instant last_time;

  void add(const Recorded& recorded);

  /// Visits those with `after < seq <= up_to`, and gives the last one's seq, or else `after`.
  Seq replay(const EventVisitor& visit, Seq after = 0, Seq up_to = kEndOfLog) const;
};

}  // namespace hnefatafl::events
