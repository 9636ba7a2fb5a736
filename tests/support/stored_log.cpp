#include "tests/support/stored_log.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include "events/formats/export_file.h"
#include "events/formats/export_writer.h"
#include "events/journal/journal_draft.h"
#include "events/journal/layout.h"
#include "events/support/descriptor.h"

namespace hnefatafl::test {

std::vector<events::Recorded> read_all(events::LogReader&& reader) {
  std::vector<events::Recorded> all;
  reader.read([&all](const events::Recorded& recorded) { all.push_back(recorded); });
  return all;
}

void write_journal(const std::string& folder, const events::Log& log) {
  std::filesystem::create_directories(folder);
  events::JournalDraft draft(events::journal_in(folder), log.id());
  log.read(0, events::kEndOfLog, [&draft](const events::Recorded& recorded) { draft.add(recorded); });
  draft.finish();
  draft.publish();
}

std::string export_of(events::LogReader&& reader) {
  std::string lines;
  export_log(reader, [&lines](std::string_view piece) { lines += piece; });
  return lines;
}

events::LineReader lines_of(std::string_view bytes) {
  const auto file = events::Descriptor::checked(memfd_create("input", MFD_CLOEXEC), "memfd_create");
  if (::write(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
    throw std::runtime_error("the input does not fit in memory");
  return events::LineReader(fmt::format("/proc/self/fd/{}", file.get()));
}

std::vector<events::Recorded> read_export(std::string_view bytes) {
  return read_all(events::ExportReader("the export", lines_of(bytes)));
}

}  // namespace hnefatafl::test
