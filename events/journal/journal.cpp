#include "events/journal/journal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "events/journal/batch.h"
#include "events/journal/layout.h"

namespace hnefatafl::events {
namespace {

namespace fs = std::filesystem;

/// Bounds a row's size, and how long the log is locked to fill it.
constexpr Seq kLargestBatch = 4096;

Database open_for_writing(const fs::path& file) {
  try {
    Database database(file, Database::Mode::write);
    // SQLite falls back to reading a file that it may not write, so a write lock is taken once to find out.
    database.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216;"
        "BEGIN IMMEDIATE; ROLLBACK");
    return database;
  } catch (const SqliteError& error) {
    throw std::runtime_error(fmt::format("{}: cannot write the journal: {}", file.string(), error.what()));
  }
}

/// A draft that fails is deleted, so it needs no rollback journal.
Database open_draft(const fs::path& file, const std::string& log_id) {
  Database database(file, Database::Mode::create);
  database.execute(
      fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; BEGIN; PRAGMA application_id = {}; PRAGMA "
                  "user_version = {};{}",
                  kJournalApplicationId, kFormatVersion, kJournalSchema));
  Statement(database, "INSERT INTO log VALUES (?, 0, 0)").with(log_id).step();
  database.execute("COMMIT");
  return database;
}

}  // namespace

void Journal::create(const DataFolder& folder, const Log& log) {
  const fs::path file = journal_in(folder.path());
  const fs::path draft = fs::path(file) += ".new";
  fs::remove(draft);
  fs::remove(HeadNote::path_for(file));
  try {
    Journal(open_draft(draft, log.id())).append(log, 0, log.head(Head::appended), {});
  } catch (const SqliteError& error) {
    fs::remove(draft);
    throw std::runtime_error(fmt::format("{}: cannot write the journal: {}", file.string(), error.what()));
  }
  fs::rename(draft, file);
  folder.sync();
}

Journal::Journal(const DataFolder& folder) : Journal(open_for_writing(journal_in(folder.path()))) {
  head_note_.emplace(journal_in(folder.path()));
}

Journal::Journal(Database database)
    : database_(std::move(database)),
      add_batch_(database_, "INSERT INTO batches VALUES (?, ?, ?)"),
      add_key_(database_, "INSERT INTO keys VALUES (?, ?, ?)"),
      set_head_(database_, "UPDATE log SET head = ?, checksum = ?") {}

void Journal::append(const Log& log, Seq after, Seq up_to, std::span<const Keyring::Entry> keys) {
  assert(after <= up_to);
  transact([&] {
    // Older batches stay as they are, so this is all of the upgrade.
    if (!has_appended_) database_.execute(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    for (Seq done = after; done < up_to; done += kLargestBatch) {
      BatchWriter batch;
      log.read(done, std::min(up_to, done + kLargestBatch),
               [&batch](const Recorded& recorded) { batch.add(recorded); });
      add_batch_.with(static_cast<std::int64_t>(done + 1), Blob{batch.bytes()}, checksum(done + 1, batch.bytes()))
          .step();
    }
    for (const Keyring::Entry& key : keys) add_key(key);
    set_head_.with(static_cast<std::int64_t>(up_to), checksum(up_to, log.id())).step();
  });
  has_appended_ = true;
  if (head_note_) head_note_->write(up_to);
}

void Journal::replace_key(const Keyring::Entry& key) {
  transact([&] {
    Statement(database_, "DELETE FROM keys WHERE player = ?").with(std::int64_t{number_of(key.player)}).step();
    add_key(key);
  });
}

// Two transactions, because SQLite need not write what one both adds and deletes.
void Journal::try_out() {
  transact([this] { database_.execute("INSERT INTO scratch VALUES (zeroblob(65536))"); });
  transact([this] { database_.execute("DELETE FROM scratch"); });
}

void Journal::transact(const std::function<void()>& write) {
  try {
    database_.execute("BEGIN IMMEDIATE");
    write();
    database_.execute("COMMIT");
  } catch (...) {
    database_.roll_back();
    throw;
  }
}

void Journal::add_key(const Keyring::Entry& key) {
  const std::uint32_t player = number_of(key.player);
  add_key_.with(std::int64_t{player}, Blob{bytes_of(key.hash)}, checksum(player, bytes_of(key.hash))).step();
}

fs::path find_journal(const fs::path& folder) {
  fs::path file = journal_in(folder);
  if (exists(file)) return file;
  throw std::runtime_error(
      fmt::format("{}: there is no {} here{}", folder.string(), file.filename().string(),
                  exists(wal_of(file)) ? ", only its write-ahead log; the journal is damaged" : ""));
}

}  // namespace hnefatafl::events
