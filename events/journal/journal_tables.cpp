#include "events/journal/journal_tables.h"

#include <algorithm>

#include "events/journal/batch.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

constexpr std::string_view kJournalSchema = R"(
CREATE TABLE log(id TEXT NOT NULL, head INTEGER NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE batches(first_seq INTEGER PRIMARY KEY, events BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE keys(player INTEGER NOT NULL, hash BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE scratch(filler BLOB);
)";

BatchRow batch_in(const Statement& row) {
  const auto first = row.integer<Seq>(0);
  return {first, row.bytes(1), !row.bytes(1).empty() && checksum(first, row.bytes(1)) == row.integer(2)};
}

std::optional<BatchRow> batch_with(Database& journal, Seq seq) {
  Statement& row = journal.query(
      "SELECT first_seq, events, checksum FROM batches WHERE first_seq <= ? ORDER BY 1 DESC LIMIT 1", seq);
  return row.step() ? std::optional(batch_in(row)) : std::nullopt;
}

BadRecord missing_event(Seq seq) { return BadRecord("event {} is missing", seq); }

}  // namespace

Seq BatchRow::read(Seq last, const EventVisitor& visit) const {
  if (!is_intact) throw BadRecord("the batch after event {} fails its checksum", last);
  return read_batch(bytes, first, visit);
}

void create_journal_tables(Database& journal, const std::string& log_id) {
  journal.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};{}", kJournalApplicationId,
                              kFormatVersion, kJournalSchema));
  journal.query("INSERT INTO log VALUES (?, 0, ?)", log_id, checksum(0, log_id)).step();
}

void write_head(Database& journal, const JournalHead& head) {
  journal.query("UPDATE log SET head = ?, checksum = ?", head.seq, checksum(head.seq, head.log_id)).step();
}

void write_batch(Database& journal, Seq first, std::string_view bytes) {
  journal.query("INSERT INTO batches VALUES (?, ?, ?)", first, Blob{bytes}, checksum(first, bytes)).step();
}

void write_key(Database& journal, const Keyring::Entry& key) {
  const std::string_view hash(reinterpret_cast<const char*>(key.hash.data()), key.hash.size());
  journal.query("INSERT INTO keys VALUES (?, ?, ?)", key.player, Blob{hash}, checksum(number_of(key.player), hash))
      .step();
}

JournalHead read_head(Database& journal) {
  Statement& row = journal.query("SELECT id, head, checksum FROM log");
  if (!row.step()) throw BadRecord("its header is missing");
  JournalHead head{std::string(row.bytes(0)), row.integer<Seq>(1)};
  if (checksum(head.seq, head.log_id) != row.integer(2)) throw BadRecord("its header fails its checksum");
  return head;
}

Seq start_of_batch_with(Database& journal, Seq seq) {
  Statement& row = journal.query("SELECT max(first_seq) FROM batches WHERE first_seq <= ?", seq);
  return row.step() ? row.integer<Seq>(0) : 0;
}

void each_batch(Database& journal, Seq from, Seq up_to, const std::function<bool(const BatchRow&)>& take) {
  Statement& row = journal.query(
      "SELECT first_seq, events, checksum FROM batches WHERE first_seq BETWEEN ? AND ? ORDER BY 1", from, up_to);
  while (row.step() && take(batch_in(row))) continue;
}

void read_events(Database& journal, Seq after, Seq up_to, const EventVisitor& visit) {
  each_batch(journal, start_of_batch_with(journal, after + 1), up_to, [&](const BatchRow& batch) {
    if (batch.first > after + 1) return false;
    const Seq last = batch.read(batch.first - 1, [&](const Recorded& recorded) {
      if (recorded.seq > after && recorded.seq <= up_to) visit(recorded);
    });
    after = std::max(after, last);
    return true;
  });
  if (after < up_to) throw missing_event(after + 1);
}

std::vector<Recorded> pick_events(Database& journal, std::span<const Seq> seqs) {
  std::vector<Recorded> found;
  found.reserve(seqs.size());
  const EventVisitor pick = [&](const Recorded& recorded) {
    if (found.size() < seqs.size() && recorded.seq == seqs[found.size()]) found.push_back(recorded);
  };
  while (found.size() < seqs.size()) {
    const Seq wanted = seqs[found.size()];
    const auto batch = batch_with(journal, wanted);
    if (!batch || batch->read(batch->first - 1, pick) < wanted) throw missing_event(wanted);
  }
  return found;
}

std::optional<Keyring::Entry> key_in(const Statement& row) {
  Keyring::Entry key{row.integer<PlayerId>(0)};
  const std::string_view hash = row.bytes(1);
  if (hash.size() != key.hash.size() || checksum(number_of(key.player), hash) != row.integer(2)) return std::nullopt;
  std::ranges::copy(hash, key.hash.begin());
  return key;
}

}  // namespace hnefatafl::events
