#include "events/journal/journal_reader.h"

#include <algorithm>
#include <future>

#include "events/journal/journal_tables.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

constexpr std::size_t kPageBytes = std::size_t{1} << 21;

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

  bool is_full() const { return bytes.size() >= kPageBytes; }
};

JournalReader::JournalReader(const std::filesystem::path& file)
    : LogReader(file.string()), note_(HeadNote::read(file)), connection_(file) {
  locate_faults([&] {
    query([this](Database& journal) {
      check_format(journal);
      JournalHead head = read_head(journal);
      begin({std::move(head.log_id), head.seq});
    });
    if (header().events < note_.head)
      throw BadRecord("it had committed {} events and now holds {}", note_.head, header().events);
  });
}

bool JournalReader::holds(const EventStamp& event, Seq checked) {
  if (event.seq > header().events) return false;
  EventStamp found;
  locate_faults([&] {
    query([&](Database& journal) {
      read_events(journal, event.seq - std::min(event.seq, checked), event.seq, [&](const Recorded& recorded) {
        if (recorded.seq == event.seq) found = EventStamp::of(recorded);
      });
    });
  });
  return found == event;
}

void JournalReader::stop_at(Seq seq) {
  stop_ = seq;
  set_length(std::min(seq, header().events));
}

bool JournalReader::refresh(const EventStamp& last) {
  JournalHead head;
  locate_faults([&] {
    query([&](Database& journal) {
      check_format(journal);
      head = read_head(journal);
    });
  });
  if (head.log_id != header().log_id) return false;
  if (head.seq == header().events) return true;
  stop_ = kEndOfLog;
  set_length(head.seq);
  return holds(last);
}

std::string JournalReader::remedy() const { return fmt::format("; {}", kSalvageAdvice); }

void JournalReader::query(const std::function<void(Database&)>& steps) {
  try {
    connection_.query(steps);
  } catch (const SqliteError& error) {
    if (error.is_damage()) throw BadRecord("{}", error.what());
    fail(fmt::format("cannot read the journal: {}", error.what()));
  }
}

void JournalReader::check_format(Database& journal) const {
  if (journal.integer("PRAGMA application_id") != kJournalApplicationId)
    fail("the file is not a hnefatafl journal, or is damaged");
  const std::int64_t version = journal.integer("PRAGMA user_version");
  if (version > kFormatVersion) {
    fail(fmt::format("the journal has format version {}, and this program reads up to {}; use a newer hnefatafl",
                     version, kFormatVersion));
  }
  if (version < 1) throw BadRecord("it has no format version");
}

JournalReader::Page JournalReader::read_page(Seq from) {
  Page page;
  query([&](Database& journal) {
    page = {};
    each_batch(journal, from, header().events, [&page](const BatchRow& batch) {
      page.rows.push_back({batch.first, batch.bytes.size(), batch.is_intact});
      page.bytes += batch.bytes;
      return !page.is_full();
    });
  });
  return page;
}

void JournalReader::read_keys() {
  std::vector<Keyring::Entry> found;
  std::int64_t last_row = 0;
  query([&](Database& journal) {
    found.clear();
    for (Statement& row = journal.query(fmt::format("{} WHERE rowid > ? ORDER BY rowid", kSelectKeys), last_key_row_);
         row.step();) {
      const auto key = key_in(row);
      if (!key) throw BadRecord("a key fails its checksum");
      if (note_.has_revoked(*key))
        throw BadRecord("player {} replaced a key, and it has lost that", number_of(key->player));
      found.push_back(*key);
      last_row = row.integer(3);
    }
    journal.integer("SELECT count(*) FROM scratch");
  });
  keys_.insert(keys_.end(), found.begin(), found.end());
  last_key_row_ = std::max(last_key_row_, last_row);
}

// SQLite's share of the work is about half, so the next page is prefetched on another thread.
void JournalReader::produce(const EventVisitor& admit) {
  const Seq known = state().last_seq;
  const EventVisitor admit_new = [&](const Recorded& recorded) {
    if (recorded.seq > known && recorded.seq <= stop_) admit(recorded);
  };
  Page page;
  if (known < header().events) {
    Seq from = 0;
    query([&](Database& journal) { from = start_of_batch_with(journal, known + 1); });
    page = read_page(from);
  }
  while (!page.rows.empty()) {
    std::future<Page> next;
    if (page.is_full())
      next = std::async(std::launch::async, [this, from = page.rows.back().first + 1] { return read_page(from); });
    std::string_view rest = page.bytes;
    for (const Page::Row& row : page.rows) {
      BatchRow{row.first, rest.substr(0, row.size), row.is_intact}.read(state().last_seq, admit_new);
      rest.remove_prefix(row.size);
    }
    page = next.valid() ? next.get() : Page{};
  }
  read_keys();
}

}  // namespace hnefatafl::events
