// The rows of the journal, as its writers and readers agree on them. docs/events.md describes them. A function that
// reads throws `BadRecord` or `SqliteError` on damage.

#pragma once

#include <span>

#include "events/accounts/keyring.h"
#include "events/event.h"
#include "events/journal/sqlite.h"

namespace hnefatafl::events {

inline constexpr std::int64_t kJournalApplicationId = 0x484E4654;  // "HNFT"

inline constexpr std::string_view kSalvageAdvice = "hnefatafl salvage saves all that comes before the damage";

struct JournalHead {
  std::string log_id;
  Seq seq = 0;
};

struct BatchRow {
  Seq first = 0;
  std::string_view bytes;
  bool is_intact = false;

  /// Visits its events, and gives the last one's seq. `last` is that of the event before, for the error.
  Seq read(Seq last, const EventVisitor& visit) const;
};

void create_journal_tables(Database& journal, const std::string& log_id);
void write_head(Database& journal, const JournalHead& head);
void write_batch(Database& journal, Seq first, std::string_view bytes);
void write_key(Database& journal, const Keyring::Entry& key);

JournalHead read_head(Database& journal);

/// The first seq of the batch that should hold this one, or 0.
Seq start_of_batch_with(Database& journal, Seq seq);

/// Offers the batches that begin from `from` to `up_to`, in order, until `take` gives false.
void each_batch(Database& journal, Seq from, Seq up_to, const std::function<bool(const BatchRow&)>& take);

/// Visits all the events with `after < seq <= up_to`.
void read_events(Database& journal, Seq after, Seq up_to, const EventVisitor& visit);

/// The events with these seqs, which are in order.
std::vector<Recorded> pick_events(Database& journal, std::span<const Seq> seqs);

/// A query for `key_in`, to which a clause may be added.
inline constexpr std::string_view kSelectKeys = "SELECT player, hash, checksum, rowid FROM keys";

/// Empty if the row is damaged.
std::optional<Keyring::Entry> key_in(const Statement& row);

}  // namespace hnefatafl::events
