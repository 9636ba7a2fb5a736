#include "actors/storage/storage.h"

#include <algorithm>

#include "events/journal/journal_reader.h"

namespace hnefatafl::actors {

Storage::Storage(const std::optional<std::string>& data) {
  if (!data) {
    log_.emplace();
    return;
  }
  folder_.emplace(*data);
  if (!folder_->holds_log()) events::Journal::create(*folder_, events::Log());
  load();
  journal_.emplace(*folder_);
  journal_inbox_ = std::make_shared<JournalInbox>();
}

std::unique_ptr<JournalWriter> Storage::start_writer() {
  if (!journal_) return nullptr;
  return std::make_unique<JournalWriter>(*journal_, *log_, keyring_, loaded_keys_, journal_inbox_);
}

void Storage::load() {
  events::JournalReader reader(events::find_journal(folder_->path()));
  log_.emplace(events::Log::Commit::by_call, reader.header().log_id);
  reader.read([this](const events::Recorded& recorded) {
    log_->restore(recorded);
    last_event_time_ = std::max(last_event_time_, recorded.time);
  });
  for (const events::Keyring::Entry& key : reader.keys()) keyring_.add(key);
  loaded_keys_ = reader.keys().size();
}

}  // namespace hnefatafl::actors
