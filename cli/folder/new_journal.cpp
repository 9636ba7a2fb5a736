#include "cli/folder/new_journal.h"

#include <fmt/core.h>

#include "actors/storage/indexing.h"
#include "events/journal/layout.h"

namespace hnefatafl::cli {

NewJournal::NewJournal(const std::filesystem::path& folder) : is_folder_new_(!exists(folder)), folder_(folder) {}

NewJournal::~NewJournal() {
  draft_.reset();
  std::error_code not_empty;
  if (is_folder_new_) remove(folder_.path(), not_empty);
}

void NewJournal::check_has_no_log(std::string_view command) const {
  if (!folder_.holds_log()) return;
  throw std::runtime_error(
      fmt::format("{}: the folder already holds a log; {} into a new one", folder_.path().string(), command));
}

void NewJournal::begin(const std::string& log_id) { draft_.emplace(events::journal_in(folder_.path()), log_id); }

void NewJournal::add(const events::Recorded& recorded) {
  draft_->add(recorded);
  contents_.add(recorded);
}

std::optional<std::filesystem::path> NewJournal::finish(std::span<const events::Keyring::Entry> keys) {
  draft_->finish(keys);
  events::remove_database(events::index_in(folder_.path()));
  auto aside = folder_.holds_log() ? std::optional(folder_.set_journal_aside()) : std::nullopt;
  draft_->publish();
  try {
    events::ResumedJournal journal(events::journal_in(folder_.path()));
    journal.fault.reset();  // That a new folder has no index needs no telling.
    actors::update_index(journal, journal.index);
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "Warning: {}. The journal is whole, and serve will finish the index.\n", error.what());
  }
  return aside;
}

}  // namespace hnefatafl::cli
