#include "events/journal/salvage.h"

#include <fmt/format.h>

#include "cli/folder/new_journal.h"
#include "cli/subcommands.h"
#include "cli/support/output.h"
#include "events/journal/journal.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kMostNamesListed = 20;

struct SalvageOptions {
  std::string folder;
  std::string data;
};

void tell_of_lost_events(const events::Salvage& salvage, events::Seq kept) {
  if (!salvage.damage()) return write_out("No damage was found.\n");
  fmt::print("The damage: {}.\n", events::printable(*salvage.damage()));
  const auto written = salvage.events_written();
  if (!written) {
    fmt::print("Lost: the log's id, and any events after {}.\n", kept);
  } else if (*written > kept) {
    fmt::print("Lost: {} of {}, from event {} on.\n", *written - kept, counted(*written, "event"), kept + 1);
  } else {
    fmt::print("No event was lost.\n");
  }
}

void tell_of_missing_keys(const events::Accounts& accounts, const std::vector<events::Keyring::Entry>& keys) {
  std::vector<std::string> names;
  for (const events::PlayerRegistered& account : accounts.players) {
    if (!account.house_level && !std::ranges::binary_search(keys, account.player, {}, &events::Keyring::Entry::player))
      names.push_back(events::printable(account.name));
  }
  if (names.empty()) return;
  fmt::print("Without a key, until hnefatafl key gives one: {}: {}{}\n", counted(names.size(), "player"),
             fmt::join(std::span(names).first(std::min(names.size(), kMostNamesListed)), ", "),
             names.size() > kMostNamesListed ? ", ..." : "");
}

void salvage_folder(const SalvageOptions& options) {
  const std::filesystem::path source = events::find_journal(options.folder);
  if (std::error_code missing; std::filesystem::equivalent(options.folder, options.data, missing))
    throw UsageError("--data must be a new folder, since the damaged one is left as it is");
  const events::Descriptor lock = events::lock_folder(options.folder);
  events::Salvage salvage(source);
  NewJournal journal(options.data);
  journal.check_has_no_log("salvage");
  journal.begin(salvage.log_id());
  salvage.read([&journal](const events::Recorded& recorded) { journal.add(recorded); });
  const auto keys = salvage.keys();
  journal.finish(keys);
  fmt::print("salvaged {}, {}\n", journal.contents().text(), counted(keys.size(), "key"));
  tell_of_lost_events(salvage, journal.contents().events);
  tell_of_missing_keys(salvage.state().accounts, keys);
}

void declare(const Command& command, SalvageOptions& options) {
  command.text("DIR", "", "A data folder whose journal is damaged; it is left as it is", options.folder).required();
  command.text("--data", "NEW", "A folder that holds no log yet", options.data).required();
}

}  // namespace

void add_salvage(const Command& program) {
  program.add("salvage", "Save what is sound of a damaged data folder", declare, salvage_folder);
}

}  // namespace hnefatafl::cli
