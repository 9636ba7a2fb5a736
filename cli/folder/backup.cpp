// backup and restore. A backup is a journal in one file, and each copy is checked as it is made.

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/folder/new_journal.h"
#include "cli/subcommands.h"
#include "cli/support/output.h"
#include "events/journal/journal_reader.h"

namespace hnefatafl::cli {
namespace {

struct BackupOptions {
  std::string folder;
  std::string file;
};

/// A running server may have added players since the last event that was read.
std::vector<events::Keyring::Entry> keys_of_known_players(events::JournalReader& reader) {
  auto keys = reader.take_keys();
  std::erase_if(keys, [players = reader.state().accounts.players.size()](const auto& key) {
    return number_of(key.player) > players;
  });
  return keys;
}

void back_up(const BackupOptions& options) {
  if (options.file == "-") throw UsageError("a backup cannot be piped; give the name of a file");
  const auto source = journal_of(options.folder);
  if (!source) throw std::runtime_error(fmt::format("{}: this is not a data folder", options.folder));
  events::JournalReader reader(*source);
  if (exists(std::filesystem::symlink_status(options.file)))
    throw std::runtime_error(fmt::format("{}: this exists already; give the name of a new file", options.file));
  ::umask(S_IRWXG | S_IRWXO);  // It has the notes of active games.
  // No lock keeps a second backup from the same name.
  events::JournalDraft draft(options.file, reader.header().log_id, fmt::format(".partial-{}", ::getpid()));
  Contents contents;
  reader.read([&](const events::Recorded& recorded) {
    draft.add(recorded);
    contents.add(recorded);
  });
  const auto keys = keys_of_known_players(reader);
  draft.finish(keys);
  draft.publish();
  fmt::print("backed up {}, {}\n", contents.text(), counted(keys.size(), "key"));
}

void restore(const BackupOptions& options) {
  const auto source = journal_of(options.file);
  if (!source) {
    throw std::runtime_error(fmt::format("{}: {}", options.file,
                                         std::filesystem::exists(options.file)
                                             ? "this is not a backup; an export goes in with import"
                                             : "there is no such file"));
  }
  events::JournalReader reader(*source);
  NewJournal journal(options.folder);
  journal.begin(reader.header().log_id);
  reader.read([&journal](const events::Recorded& recorded) { journal.add(recorded); });
  const auto keys = keys_of_known_players(reader);
  const auto aside = journal.finish(keys);
  fmt::print("restored {}, {}\n", journal.contents().text(), counted(keys.size(), "key"));
  if (aside) fmt::print("The journal that was there is now in {}.\n", aside->string());
}

void declare_backup(const Command& command, BackupOptions& options) {
  command.text("DIR", "", "A data folder, whose server may be running", options.folder).required();
  command.text("FILE", "", "The file to make", options.file).required();
}

void declare_restore(const Command& command, BackupOptions& options) {
  command.text("FILE", "", "A backup", options.file).required();
  command.text("--data", "DIR", "The folder of a server that is stopped, or a new one", options.folder).required();
}

}  // namespace

void add_backup(const Command& program) {
  program.add("backup", "Copy a data folder's log and keys into one file", declare_backup, back_up);
}

void add_restore(const Command& program) {
  program.add("restore", "Put a backup into a data folder", declare_restore, restore);
}

}  // namespace hnefatafl::cli
