#include <fmt/core.h>

#include <filesystem>

#include "cli/source/source.h"
#include "cli/subcommands.h"
#include "events/journal/journal.h"

namespace hnefatafl::cli {
namespace {

struct ImportOptions {
  std::string source;
  std::string data;
};

void check_has_no_log(const events::DataFolder& folder) {
  if (!folder.holds_log()) return;
  throw std::runtime_error(
      fmt::format("{}: the folder already holds a log; import into a new one", folder.path().string()));
}

/// Makes the journal of a folder that has none from a whole log, or fails and leaves nothing.
void import_log(const ImportOptions& options) {
  // An existing folder is locked before the long read, and a new one is created only after it.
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

void declare(const Command& command, ImportOptions& options) {
  command.text("FILE", "", "An exported file, or any other source of a whole log", options.source).required();
  command.text("--data", "DIR", "A folder that holds no log yet", options.data).required();
}

}  // namespace

void add_import(const Command& program) {
  program.add("import", "Make a data folder from an exported log", declare, import_log);
}

}  // namespace hnefatafl::cli
