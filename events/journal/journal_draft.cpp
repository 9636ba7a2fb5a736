#include "events/journal/journal_draft.h"

#include <fmt/core.h>

#include "events/journal/head_note.h"

namespace hnefatafl::events {

JournalDraft::JournalDraft(std::filesystem::path file, std::string log_id, const std::string& suffix)
    : file_(std::move(file)), draft_(std::filesystem::path(file_) += suffix), head_{std::move(log_id)} {
  write([this] {
    std::error_code reported_below;
    remove(draft_, reported_below);
    database_.emplace(draft_, Database::Mode::create);
    // A draft that fails is deleted, so it needs no rollback journal.
    database_->execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; BEGIN");
    create_journal_tables(*database_, head_.log_id);
  });
}

JournalDraft::~JournalDraft() {
  std::error_code harmless;
  remove(draft_, harmless);
}

void JournalDraft::add(const Recorded& recorded) {
  batch_.add(recorded);
  if (++head_.seq - flushed_ == kLargestBatch) write([this] { flush(); });
}

void JournalDraft::finish(std::span<const Keyring::Entry> keys) {
  write([&] {
    if (head_.seq > flushed_) flush();
    for (const Keyring::Entry& key : keys) write_key(*database_, key);
    write_head(*database_, head_);
    database_->execute("COMMIT");
    database_.reset();
  });
}

void JournalDraft::publish() {
  remove(HeadNote::path_for(file_));
  remove_database(file_);
  rename(draft_, file_);
  sync_folder(absolute(file_).parent_path());
}

void JournalDraft::write(const std::function<void()>& step) {
  try {
    step();
  } catch (const SqliteError& error) {
    std::error_code harmless;
    remove(draft_, harmless);
    throw std::runtime_error(fmt::format("{}: cannot write the journal: {}", file_.string(), error.what()));
  }
}

void JournalDraft::flush() {
  write_batch(*database_, std::exchange(flushed_, head_.seq) + 1, batch_.bytes());
  batch_ = {};
}

}  // namespace hnefatafl::events
