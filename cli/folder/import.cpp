#include <fmt/core.h>

#include "cli/folder/new_journal.h"
#include "cli/subcommands.h"

namespace hnefatafl::cli {
namespace {

struct ImportOptions {
  std::string source;
  std::string data;
};

/// Makes the journal of a folder that has none from a whole log, or fails and leaves nothing.
void import_log(const ImportOptions& options) {
  NewJournal journal(options.data);
  journal.check_has_no_log("import");
  const auto reader = open_source(options.source);
  if (reader->state().is_partial()) {
    const char* games = reader->header().tournament ? "one tournament" : "only some games";
    reader->fail(fmt::format("it holds {}, and import needs a whole log; replay and verify open it",
                             reader->header().game ? "one game" : games));
  }
  journal.begin(reader->header().log_id);
  reader->read([&journal](const events::Recorded& recorded) { journal.add(recorded); });
  journal.finish();
  fmt::print("imported {}\n", journal.contents().text());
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
