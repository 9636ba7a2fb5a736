#include "events/journal/batch.h"

#include <zlib.h>

#include "events/formats/event_bytes.h"

namespace hnefatafl::events {
namespace {

/// A batch begins with this plus its version. One of version 1 has no mark, and begins with its first event's type.
constexpr std::uint64_t kVersionMark = 64;

}  // namespace

void BatchWriter::add(const Recorded& recorded) {
  ByteWriter writer(bytes_);
  if (bytes_.empty()) writer.put(kVersionMark + kFormatVersion);
  put_event(writer, recorded, std::exchange(last_time_, recorded.time));
}

Seq read_batch(std::string_view bytes, Seq first, const EventVisitor& visit) {
  ByteReader reader(bytes);
  const bool has_mark = !bytes.empty() && static_cast<unsigned char>(bytes.front()) > kVersionMark;
  const auto version = has_mark ? reader.take("version", kVersionMark + kFormatVersion) - kVersionMark : 1;
  Recorded recorded{.seq = first - 1, .time = {}, .event = {}};
  while (!reader.is_done()) {
    ++recorded.seq;
    take_event(reader, static_cast<int>(version), recorded);
    visit(recorded);
  }
  return recorded.seq;
}

std::int64_t checksum(std::uint64_t key, std::string_view bytes) {
  return static_cast<std::int64_t>(
      crc32_z(static_cast<std::uint32_t>(key), reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace hnefatafl::events
