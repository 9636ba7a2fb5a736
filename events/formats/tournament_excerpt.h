#pragma once

#include "events/formats/log_reader.h"
#include "events/log/packed_events.h"

namespace hnefatafl::events {

/// One tournament of a log, with its games and all the accounts. Its events keep their seqs and ids.
class TournamentExcerpt final : public LogReader {
 public:
  /// Reads the whole log at once, and holds what it takes at about 10 bytes a move.
  TournamentExcerpt(LogReader& whole, TournamentId tournament);

 private:
  void produce(const EventVisitor& admit) override { events_.replay(admit); }

  PackedEvents events_;
};

}  // namespace hnefatafl::events
