#include "events/journal/salvage.h"

#include <map>

#include "engine/rules/rules.h"
#include "events/journal/journal_tables.h"
#include "events/log/log.h"

namespace hnefatafl::events {

Salvage::Salvage(const std::filesystem::path& journal) : note_(HeadNote::read(journal)), log_id_(new_log_id()) {
  try {
    const bool has_wal = exists(wal_of(canonical(journal)));
    journal_.emplace(journal, has_wal ? Database::Mode::read_after_crash : Database::Mode::read_at_rest);
    // With this, SQLite reads a file that is shorter than its header says, up to the pages that are missing.
    journal_->execute("PRAGMA writable_schema = ON");
    if (journal_->integer("PRAGMA user_version") > kFormatVersion)
      throw BadRecord("it is of a newer format; use a newer hnefatafl");
    journal_->query("SELECT first_seq FROM batches");
  } catch (const std::runtime_error& fault) {
    throw SourceError(fmt::format("{}: nothing can be salvaged: {}", journal.string(), fault.what()));
  }
  attempt([this] {
    JournalHead head = read_head(*journal_);
    log_id_ = std::move(head.log_id);
    events_written_ = head.seq;
  });
  if (note_.head > events_written_.value_or(0)) events_written_ = note_.head;
}

void Salvage::attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const BadRecord& fault) {
    damage_ = damage_.value_or(fault.what());
  } catch (const SqliteError& error) {
    damage_ = damage_.value_or(error.what());
  }
}

void Salvage::read(const EventVisitor& visit) {
  const EventVisitor pass_on = [&](const Recorded& recorded) { hold_or_pass_on(recorded, visit); };
  attempt([&] {
    each_batch(*journal_, 1, kHighestSeq, [&](const BatchRow& batch) {
      batch.read(state().last_seq, [&](const Recorded& recorded) { validator_.admit(recorded, pass_on); });
      return true;
    });
    if (state().last_seq < events_written_) throw BadRecord("it ends after event {}", state().last_seq);
  });
  if (damage_) drop_unfinished_append();
  for (const Recorded& recorded : held_) visit(recorded);
}

void Salvage::hold_or_pass_on(const Recorded& recorded, const EventVisitor& visit) {
  const bool is_held =
      EventTypes::of<MovePlayed, MoveNoted, GameInterrupted, EngineFailed>().contains(recorded.event.index());
  if (!held_.empty() && (!is_held || game_of(recorded.event) != game_of(held_.back().event))) {
    for (const Recorded& earlier : held_) visit(earlier);
    held_.clear();
  }
  is_held ? held_.push_back(recorded) : visit(recorded);
}

// A batch may end in the middle of an append. A reported game has its end or no moves, and a winning move has its end.
void Salvage::drop_unfinished_append() {
  const Game* game = held_.empty() ? nullptr : state().game_in_play(held_.back().event);
  if (game == nullptr) return;
  if (game->setup.is_on_runner()) return held_.clear();
  if (!outcome_of(game->so_far())) return;
  if (std::holds_alternative<MoveNoted>(held_.back().event)) held_.pop_back();
  if (!held_.empty()) held_.pop_back();
}

std::vector<Keyring::Entry> Salvage::keys() {
  // From both ends, so that a damaged page in the middle costs only its own keys.
  std::map<std::int64_t, std::optional<Keyring::Entry>> rows;
  for (const char* order : {"ASC", "DESC"}) {
    attempt([&] {
      for (Statement& row = journal_->query(fmt::format("{} ORDER BY rowid {}", kSelectKeys, order)); row.step();)
        rows.emplace(row.integer(3), key_in(row));
    });
  }
  std::map<PlayerId, Keyring::Entry> latest;
  for (const auto& [rowid, key] : rows) {
    if (!key) damage_ = damage_.value_or("a key fails its checksum");
    if (key && number_of(key->player) <= state().accounts.players.size()) latest[key->player] = *key;
  }
  std::vector<Keyring::Entry> keys;
  for (const auto& [player, key] : latest) {
    if (note_.has_revoked(key)) {
      damage_ = damage_.value_or("it has lost the replacement of a key");
    } else {
      keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace hnefatafl::events
