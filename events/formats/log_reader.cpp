#include "events/formats/log_reader.h"

#include <algorithm>

#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

constexpr std::size_t kLongestLogId = 64;

}  // namespace

void LogReader::read(const EventVisitor& visit) {
  locate_faults([&] {
    produce([&](const Recorded& recorded) {
      if (count_ == header_.events) {
        throw BadRecord("{} is one more than the {} that were announced", label_of(recorded), header_.events);
      }
      validator_.admit(recorded, visit);
      ++count_;
    });
    if (count_ < header_.events)
      throw BadRecord("the log is cut off after {} of its {} events", count_, header_.events);
  });
}

void LogReader::fail(std::string_view cause) const { throw SourceError(fmt::format("{}: {}", name_, cause)); }

void LogReader::locate_faults(const std::function<void()>& step) const {
  try {
    step();
  } catch (const BadRecord& fault) {
    const std::string where = place();
    fail(fmt::format("{}{}{}{}", where, where.empty() ? "" : ": ", fault.what(), remedy()));
  }
}

void LogReader::begin(LogHeader header) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  if (header.log_id.empty() || header.log_id.size() > kLongestLogId || !std::ranges::all_of(header.log_id, is_plain)) {
    throw BadRecord("logId must be 1 to {} visible ASCII characters", kLongestLogId);
  }
  if (header.game && header.tournament) throw BadRecord("a log has gameId or tournamentId, not both");
  if (header.is_selection && (header.game || header.tournament))
    throw BadRecord("a selection has no gameId and no tournamentId");
  header_ = std::move(header);
  validator_ = LogValidator(header_.game, header_.tournament, header_.is_selection);
}

void LogReader::go_on_from(const Snapshot& snapshot) {
  validator_ = LogValidator(snapshot);
  count_ = snapshot.seq();
}

}  // namespace hnefatafl::events
