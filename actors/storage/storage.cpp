#include "actors/storage/storage.h"

#include "actors/storage/indexing.h"
#include "events/journal/journal_draft.h"
#include "events/journal/layout.h"

namespace hnefatafl::actors {

Storage::Storage(const std::optional<std::string>& data, Access access, events::Seq checkpoint_interval) {
  if (!data) {
    log_.emplace();
  } else if (access == Access::write) {
    open_for_writing(*data, checkpoint_interval);
  } else {
    open_read_only(*data, checkpoint_interval);
  }
}

Storage::Threads Storage::start(const std::function<void()>& on_replaced) {
  Threads threads;
  if (journal_)
    threads.writer = std::make_unique<JournalWriter>(*journal_, *log_, keyring_, loaded_keys_, journal_inbox_);
  if (archivist_) threads.archivist = std::jthread([this](const std::stop_token& stop) { archivist_->run(stop); });
  if (replicator_)
    threads.replicator =
        std::jthread([this, on_replaced](const std::stop_token& stop) { replicator_->run(stop, on_replaced); });
  return threads;
}

bool Storage::is_healthy() const {
  return replicator_ ? !replicator_->is_failing() : !folder_ || !folder_->fault_in_writing();
}

void Storage::open_for_writing(const std::filesystem::path& folder, events::Seq interval) {
  folder_.emplace(folder).check_writable();
  if (!folder_->holds_log()) {
    events::JournalDraft draft(events::journal_in(folder), events::new_log_id());
    draft.finish();
    draft.publish();
  }
  events::ResumedJournal journal(events::find_journal(folder));
  auto builder = update_index(journal, journal.index, interval);
  for (const events::Keyring::Entry& key : journal.reader->take_keys()) keyring_.add(key);
  loaded_keys_ = keyring_.entries().size();
  journal_.emplace(*folder_);
  journal_inbox_ = std::make_shared<JournalInbox>();
  open_log(events::Log::Commit::by_call, journal, builder.get());
  archivist_.emplace(*log_, *archive_,
                     Archivist::Setup{journal.reader->file(), [index = journal.index] { return index; }, interval},
                     std::move(builder));
}

void Storage::open_read_only(const std::filesystem::path& folder, events::Seq interval) {
  const auto private_index = [this] {
    if (!private_folder_) private_folder_.emplace();
    return events::index_in(private_folder_->path());
  };
  const std::filesystem::path file = events::find_journal(folder);
  events::ResumedJournal journal(file);
  std::unique_ptr<events::IndexBuilder> builder;
  if (Archivist::is_too_far_behind(*journal.snapshot, journal.reader->header().events)) {
    journal = events::ResumedJournal(file, journal.fault.value_or(events::IndexFault::behind()));
    builder = update_index(journal, private_index(), interval);
  }
  open_log(events::Log::Commit::elsewhere, journal, builder.get());
  archivist_.emplace(*log_, *archive_, Archivist::Setup{file, private_index, interval}, std::move(builder));
  replicator_.emplace(std::move(journal.reader), *log_, keyring_);
}

void Storage::open_log(events::Log::Commit commit, const events::ResumedJournal& journal,
                       const events::IndexBuilder* builder) {
  const std::string& id = journal.reader->header().log_id;
  const events::SnapshotPtr& snapshot = builder != nullptr ? builder->snapshot() : journal.snapshot;
  archive_.emplace(journal.reader->file(), builder != nullptr ? builder->file() : journal.index,
                   events::IndexHead{id, snapshot->seq()});
  log_.emplace(commit, id, snapshot, &*archive_);
}

}  // namespace hnefatafl::actors
