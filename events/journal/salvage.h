#pragma once

#include <optional>

#include "events/formats/log_reader.h"
#include "events/journal/head_note.h"
#include "events/journal/sqlite.h"

namespace hnefatafl::events {

/// Reads what is sound of a damaged journal that nobody is writing, and changes nothing in its folder.
class Salvage {
 public:
  explicit Salvage(const std::filesystem::path& journal);

  /// A new one if the header is lost.
  const std::string& log_id() const { return log_id_; }

  /// Visits the events that come before any damage.
  void read(const EventVisitor& visit);

  // The rest is known after that.

  const LogState& state() const { return validator_.state(); }

  /// The last key of each player who is in those events, unless it was replaced.
  std::vector<Keyring::Entry> keys();

  /// What was first found wrong, if anything.
  const std::optional<std::string>& damage() const { return damage_; }

  /// How many events the journal had, if that is still known.
  std::optional<Seq> events_written() const { return events_written_; }

 private:
  /// Notes any damage that the step meets.
  void attempt(const std::function<void()>& step);

  void hold_or_pass_on(const Recorded& recorded, const EventVisitor& visit);
  void drop_unfinished_append();

  HeadNote::Contents note_;
  std::optional<Database> journal_;
  std::string log_id_;
  std::optional<Seq> events_written_;
  std::optional<std::string> damage_;
  LogValidator validator_;
  std::vector<Recorded> held_;  ///< The latest events, while they are moves of one game.
};

}  // namespace hnefatafl::events
