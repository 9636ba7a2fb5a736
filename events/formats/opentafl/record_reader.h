#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "events/formats/log_reader.h"
#include "events/formats/opentafl/record_parser.h"
#include "events/formats/opentafl/rules_string.h"

namespace hnefatafl::events {

/// An OpenTafl record as the log of one unrated game without a clock. A record need not mark its captures or its
/// ending, so this reader, unlike the others, plays the moves by the rules.
class RecordReader final : public LogReader {
 public:
  static constexpr std::string_view kLogId = "opentafl";

  /// A record does not number its game, so it takes the `id` given.
  RecordReader(std::string name, LineReader lines, GameId id);

 private:
  struct Located {
    Event event;
    std::size_t line;
  };

  void produce(const EventVisitor& admit) override;
  std::string place() const override;

  /// The tag's value. Faults are reported at its line from here on.
  std::optional<std::string_view> tag(std::string_view name);

  void start_game();
  void play(const ParsedRecord::Ply& ply);
  void end_if_over_on_board();
  void end_game();
  void add(Event event);

  GameId id_;
  LineReader lines_;
  std::optional<std::size_t> line_;  ///< Where a fault is, once the whole file has been parsed.
  ParsedRecord record_;
  RecordRules rules_;
  bool marks_captures_ = false;
  Instant date_;
  Game game_;
  std::vector<engine::Position> since_capture_;
  std::vector<Located> events_;
};

}  // namespace hnefatafl::events
