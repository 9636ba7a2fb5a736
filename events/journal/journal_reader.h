#pragma once

#include <filesystem>
#include <vector>

#include "events/formats/log_reader.h"
#include "events/journal/head_note.h"
#include "events/journal/read_connection.h"

namespace hnefatafl::events {

/// Reads a journal as it stood when opened, and changes nothing in it. A server may be writing it meanwhile.
class JournalReader final : public LogReader {
 public:
  explicit JournalReader(const std::filesystem::path& file);

  const std::filesystem::path& file() const { return connection_.file(); }

  /// Whether the journal has that event. On the way it checks so many events before it for damage.
  bool holds(const EventStamp& event, Seq checked = 1);

  // Before `read`, these narrow what it reads.
  void skip_to(const Snapshot& snapshot) { go_on_from(snapshot); }
  void stop_at(Seq seq);

  /// Lets the next `read` go on with what has been written since. Gives false if the journal is no longer the one that
  /// ended with `last`.
  [[nodiscard]] bool refresh(const EventStamp& last);

  /// The keys that were not given before, the oldest first. They are read, and checked, after the last event.
  std::vector<Keyring::Entry> take_keys() { return std::exchange(keys_, {}); }

 private:
  struct Page;

  void check_format(Database& journal) const;
  Page read_page(Seq from);
  void read_keys();
  void produce(const EventVisitor& admit) override;
  std::string place() const override { return "the journal is damaged"; }
  std::string remedy() const override;

  /// The steps may be run more than once.
  void query(const std::function<void(Database&)>& steps);

  HeadNote::Contents note_;
  ReadConnection connection_;
  std::vector<Keyring::Entry> keys_;
  std::int64_t last_key_row_ = 0;
  Seq stop_ = kEndOfLog;
};

}  // namespace hnefatafl::events
