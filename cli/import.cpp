#include "cli/import.h"

#include <fmt/core.h>

#include <filesystem>

#include "cli/source/source.h"
#include "events/journal/journal.h"

namespace hnefatafl::cli {
namespace {

void check_has_no_log(const events::DataFolder& folder) {
  if (!folder.holds_log()) return;
  throw std::runtime_error(
      fmt::format("{}: the folder already holds a log; import into a new one", folder.path().string()));
}

}  // namespace

void import_log(const ImportOptions& options) {
  // A folder that exists is claimed before the long read, and a new one is made only after it.
  std::optional<events::DataFolder> folder;
  if (std::filesystem::exists(options.data)) check_has_no_log(folder.emplace(options.data));

  const auto reader = open_source(options.source);
  if (reader->header().game) reader->fail("it holds one game, and import needs a whole log; replay and verify open it");
  events::Log log(events::Log::Commit::by_call, reader->header().log_id);
  reader->read([&log](const events::Recorded& recorded) { log.restore(recorded); });

  if (!folder) check_has_no_log(folder.emplace(options.data));
  events::Journal::create(*folder, log);
  fmt::print("imported {}\n", contents_of(*reader));
}

}  // namespace hnefatafl::cli
