#include "events/log/packed_events.h"

#include <utility>

#include "events/formats/event_bytes.h"

namespace hnefatafl::events {

void PackedEvents::add(const Recorded& recorded) {
  ByteWriter writer(bytes);
  writer.put(recorded.seq - std::exchange(last_seq, recorded.seq));
  put_event(writer, recorded, std::exchange(last_time, recorded.time));
}

Seq PackedEvents::replay(const EventVisitor& visit, Seq after, Seq up_to) const {
  if (after >= last_seq) return after;
  Recorded recorded;
  for (ByteReader reader(bytes); !reader.is_done();) {
    recorded.seq += reader.take("seq");
    if (recorded.seq > up_to) break;
    take_event(reader, kFormatVersion, recorded);
    if (recorded.seq <= after) continue;
    after = recorded.seq;
    visit(recorded);
  }
  return after;
}

}  // namespace hnefatafl::events
