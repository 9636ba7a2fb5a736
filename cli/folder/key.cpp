#include <fmt/core.h>

#include "cli/subcommands.h"
#include "engine/util/ascii.h"
#include "events/archive/resumed_journal.h"
#include "events/journal/journal.h"

namespace hnefatafl::cli {
namespace {

struct KeyOptions {
  std::string name;
  std::string data;
};

events::PlayerId find_player(const std::filesystem::path& journal, const std::string& name) {
  const events::ResumedJournal resumed(journal);
  events::JournalReader& reader = *resumed.reader;
  reader.read([](const events::Recorded& /*recorded*/) {});
  const events::Accounts& accounts = reader.state().accounts;
  const auto player = accounts.find(name);
  if (!player) reader.fail(fmt::format("there is no player named {}", engine::quote(name)));
  if (accounts.at(*player).house_level)
    reader.fail(fmt::format("{} is a house bot, and has no key", engine::quote(name)));
  return *player;
}

/// Prints a new key for a player, whose earlier keys stop working.
void issue_key(const KeyOptions& options) {
  const std::filesystem::path journal = events::find_journal(options.data);
  const events::DataFolder folder(options.data);
  const auto [key, entry] = events::Keyring::make_key(find_player(journal, options.name));
  events::Journal(folder).replace_key(entry);
  fmt::print("{}\n", key);
}

void declare(const Command& command, KeyOptions& options) {
  command.text("NAME", "", "The player", options.name).required();
  command.text("--data", "DIR", "The data folder of a server that is stopped", options.data).required();
}

}  // namespace

void add_key(const Command& program) {
  program.add("key", "Print a new key for a player, in place of the old one", declare, issue_key);
}

}  // namespace hnefatafl::cli
