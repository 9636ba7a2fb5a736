#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "events/accounts/keyring.h"
#include "events/formats/log_reader.h"
#include "events/journal/sqlite.h"

namespace hnefatafl::events {

/// Reads a journal as it stood when opened, and changes nothing in it. A server may be writing it meanwhile.
class JournalReader final : public LogReader {
 public:
  explicit JournalReader(std::filesystem::path file);

  /// They are read, and checked, after the last event.
  const std::vector<Keyring::Entry>& keys() const { return keys_; }

 private:
  struct Page;

  void open();
  void read_header();
  Page read_page(Seq after);
  void read_keys();
  void produce(const EventVisitor& admit) override;
  std::string place() const override { return "the journal is damaged"; }

  /// Runs a step that only reads the database, again if a server has started on it meanwhile.
  void query(const std::function<void()>& step);

  std::filesystem::path file_;
  std::vector<Keyring::Entry> keys_;
  std::optional<Database> database_;
  std::optional<std::filesystem::file_time_type> at_rest_since_;
};

}  // namespace hnefatafl::events
