#include "events/journal/journal.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "events/journal/batch.h"
#include "events/journal/journal_tables.h"
#include "events/journal/layout.h"

namespace hnefatafl::events {
namespace {

namespace fs = std::filesystem;

Database open_for_writing(const DataFolder& folder) {
  folder.check_writable();
  const fs::path file = journal_in(folder.path());
  try {
    Database database(file, Database::Mode::write);
    // A write lock is taken once, so that the side files are made now.
    database.execute(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216;"
        "BEGIN IMMEDIATE; ROLLBACK");
    return database;
  } catch (const SqliteError& error) {
    throw std::runtime_error(fmt::format("{}: cannot write the journal: {}", file.string(), error.what()));
  }
}

}  // namespace

Journal::Journal(const DataFolder& folder) : database_(open_for_writing(folder)) {
  head_note_.emplace(journal_in(folder.path()), static_cast<Seq>(database_.integer("SELECT head FROM log")));
}

// SQLite does this on closing only if no other process has the journal open, and a replica does.
Journal::~Journal() {
  try {
    database_.execute("PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const SqliteError&) {  // NOLINT(bugprone-empty-catch): the write-ahead log then stays, with all its events.
  }
}

void Journal::append(const Log& log, Seq after, Seq up_to, std::span<const Keyring::Entry> keys) {
  assert(after <= up_to);
  database_.transact([&] {
    // Older batches stay as they are.
    if (!has_appended_) database_.execute(fmt::format("PRAGMA user_version = {}", kFormatVersion));
    for (Seq done = after; done < up_to; done += kLargestBatch) {
      BatchWriter batch;
      log.read(done, std::min(up_to, done + kLargestBatch),
               [&batch](const Recorded& recorded) { batch.add(recorded); });
      write_batch(database_, done + 1, batch.bytes());
    }
    for (const Keyring::Entry& key : keys) write_key(database_, key);
    write_head(database_, {log.id(), up_to});
  });
  has_appended_ = true;
  head_note_->write(up_to);
}

void Journal::replace_key(const Keyring::Entry& key) {
  std::vector<Keyring::Entry> revoked;
  database_.transact([&] {
    for (Statement& row = database_.query(fmt::format("{} WHERE player = ?", kSelectKeys), key.player); row.step();) {
      if (const auto old = key_in(row)) revoked.push_back(*old);
    }
    // The new row comes first, so that no rowid is used twice. A replica finds new keys by those.
    write_key(database_, key);
    database_.query("DELETE FROM keys WHERE player = ? AND rowid < last_insert_rowid()", key.player).step();
  });
  for (const Keyring::Entry& old : revoked) head_note_->revoke(old);
}

// Two transactions, because SQLite need not write what one both adds and deletes.
void Journal::try_out() {
  database_.transact([this] { database_.execute("INSERT INTO scratch VALUES (zeroblob(65536))"); });
  database_.transact([this] { database_.execute("DELETE FROM scratch"); });
}

fs::path find_journal(const fs::path& folder) {
  fs::path file = journal_in(folder);
  if (exists(file)) return file;
  throw std::runtime_error(
      fmt::format("{}: there is no {} here{}", folder.string(), file.filename().string(),
                  exists(wal_of(file)) ? ", only its write-ahead log; the journal is damaged" : ""));
}

}  // namespace hnefatafl::events
