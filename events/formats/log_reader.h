#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "events/audit/log_validator.h"

namespace hnefatafl::events {

struct LogHeader {
  std::string log_id;
  Seq events = 0;                            ///< How many follow.
  std::optional<GameId> game{};              ///< If they are those of one game.
  std::optional<TournamentId> tournament{};  ///< Or those of one tournament.
  bool is_selection = false;                 ///< Or those of some games, one after another.
};

/// Its text names the source, and the line if there is one.
class SourceError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// One pass over a stored log. Any fault of the source is thrown as a `SourceError`.
class LogReader {
 public:
  virtual ~LogReader() = default;

  const LogHeader& header() const { return header_; }

  /// What has been read so far. During a visit, it stands just before the event.
  const LogState& state() const { return validator_.state(); }

  /// Visits each event that it has not yet, once the validator admits it. A `BadRecord` from `visit` is reported like
  /// the reader's own.
  void read(const EventVisitor& visit);

  /// Throws an error about this source.
  [[noreturn]] void fail(std::string_view cause) const;

 protected:
  explicit LogReader(std::string name) : name_(std::move(name)) {}

  /// Runs `step`, and reports its `BadRecord`, if any.
  void locate_faults(const std::function<void()>& step) const;

  void begin(LogHeader header);
  LogValidator& validator() { return validator_; }

  // For a source that can be read in parts.
  void go_on_from(const Snapshot& snapshot);
  void set_length(Seq events) { header_.events = events; }

 private:
  /// Passes each event to `admit`. Throws `BadRecord`.
  virtual void produce(const EventVisitor& admit) = 0;

  /// Where the reader is, such as "line 7", if it can tell.
  virtual std::string place() const { return {}; }

  /// What to do about a fault, as a clause that follows it.
  virtual std::string remedy() const { return {}; }

  std::string name_;
  LogHeader header_;
  LogValidator validator_;
  Seq count_ = 0;
};

}  // namespace hnefatafl::events
