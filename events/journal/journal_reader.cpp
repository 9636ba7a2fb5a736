#include "events/journal/journal_reader.h"

#include <algorithm>
#include <future>

#include "events/journal/batch.h"
#include "events/journal/head_note.h"
#include "events/journal/layout.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPageBytes = std::size_t{1} << 21;

bool has_wal(const fs::path& journal) {
  std::error_code missing;
  return file_size(wal_of(canonical(journal)), missing) > 0 && !missing;
}

std::int64_t pragma(Database& database, const char* sql) {
  Statement statement(database, sql);
  return statement.step() ? statement.integer(0) : 0;
}

}  // namespace

/// Rows copied out of one short transaction. A long one would keep a server from checkpointing its write-ahead log.
struct JournalReader::Page {
  struct Row {
    Seq first;
    std::size_t size;
    bool is_intact;
  };

  std::vector<Row> rows;
  std::string bytes;
};

JournalReader::JournalReader(fs::path file) : LogReader(file.string()), file_(std::move(file)) {
  const Seq committed = HeadNote::read(file_);
  locate_faults([&] {
    query([this] { read_header(); });
    if (header().events >= committed) return;
    throw BadRecord("it had committed {} events and now holds {}; to go on without the rest, delete {}", committed,
                    header().events, HeadNote::path_for(file_).string());
  });
}

// An ordinary connection would leave side files in a folder at rest, and fail in one that is full or read-only.
void JournalReader::open() {
  at_rest_since_ = last_write_time(file_);
  if (has_wal(file_)) at_rest_since_.reset();
  database_.emplace(file_, at_rest_since_ ? Database::Mode::read_at_rest : Database::Mode::read);
}

void JournalReader::query(const std::function<void()>& step) {
  const auto was_disturbed = [this] {
    return at_rest_since_ && (has_wal(file_) || last_write_time(file_) != at_rest_since_);
  };
  for (;; database_.reset()) {
    try {
      if (!database_) open();
      step();
      if (!was_disturbed()) return;
    } catch (const SqliteError& error) {
      if (was_disturbed()) continue;
      if (error.is_damage()) throw BadRecord("{}", error.what());
      fail(fmt::format("cannot read the journal: {}", error.what()));
    }
  }
}

void JournalReader::read_header() {
  if (pragma(*database_, "PRAGMA application_id") != kJournalApplicationId) {
    fail("the file is not a hnefatafl journal, or is damaged");
  }
  const std::int64_t version = pragma(*database_, "PRAGMA user_version");
  if (version > kFormatVersion) {
    fail(fmt::format("the journal has format version {}, and this program reads up to {}; use a newer hnefatafl",
                     version, kFormatVersion));
  }
  if (version < 1) throw BadRecord("it has no format version");
  Statement row(*database_, "SELECT id, head, checksum FROM log");
  if (!row.step()) throw BadRecord("its header is missing");
  const auto head = static_cast<Seq>(row.integer(1));
  if (checksum(head, row.bytes(0)) != row.integer(2)) throw BadRecord("its header fails its checksum");
  begin({std::string(row.bytes(0)), head});
}

JournalReader::Page JournalReader::read_page(Seq after) {
  Page page;
  query([&] {
    page = {};
    Statement row(*database_,
                  "SELECT first_seq, events, checksum FROM batches WHERE first_seq > ? AND first_seq <= ? ORDER BY 1");
    row.with(static_cast<std::int64_t>(after), static_cast<std::int64_t>(header().events));
    while (page.bytes.size() < kPageBytes && row.step()) {
      const auto first = static_cast<Seq>(row.integer(0));
      const std::string_view bytes = row.bytes(1);
      page.rows.push_back({first, bytes.size(), !bytes.empty() && checksum(first, bytes) == row.integer(2)});
      page.bytes += bytes;
    }
  });
  return page;
}

void JournalReader::read_keys() {
  keys_.clear();
  for (Statement row(*database_, "SELECT player, hash, checksum FROM keys ORDER BY rowid"); row.step();) {
    const auto player = static_cast<std::uint32_t>(row.integer(0));
    Keyring::Entry& entry = keys_.emplace_back(Keyring::Entry{PlayerId{player}});
    if (row.bytes(1).size() != entry.hash.size() || checksum(player, row.bytes(1)) != row.integer(2)) {
      throw BadRecord("a key fails its checksum");
    }
    std::ranges::copy(row.bytes(1), entry.hash.begin());
  }
}

// SQLite's share of the work is about half, so the next page is prefetched on another thread.
void JournalReader::produce(const EventVisitor& admit) {
  Seq last = 0;
  for (Page page = read_page(0); !page.rows.empty();) {
    auto next = std::async(std::launch::async, [this, after = page.rows.back().first] { return read_page(after); });
    std::string_view rest = page.bytes;
    for (const Page::Row& row : page.rows) {
      if (!row.is_intact) throw BadRecord("the batch after event {} fails its checksum", last);
      last = read_batch(rest.substr(0, row.size), row.first, admit);
      rest.remove_prefix(row.size);
    }
    page = next.get();
  }
  query([this] {
    read_keys();
    database_->execute("SELECT count(*) FROM scratch");
  });
}

}  // namespace hnefatafl::events
