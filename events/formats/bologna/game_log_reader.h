#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/bologna/protocol.h"
#include "engine/rules/fen.h"
#include "events/formats/line_reader.h"
#include "events/formats/log_reader.h"

namespace hnefatafl::events::bologna {

/// The referee's `gameLog.txt` as the log of one unrated game without a clock. The moves are played by the rules, and
/// every board and result in the file must agree with them.
class GameLogReader final : public LogReader {
 public:
  /// Whether a file with this first line is one of the referee's logs.
  static bool begins_with(std::string_view line);

  /// Such a log does not number its game, so it takes the `id` given. Its date is in the name of its `file`, and a loss
  /// on time only in the system log beside that.
  GameLogReader(std::string name, LineReader lines, GameId id, const std::filesystem::path& file = {});

 private:
  void produce(const EventVisitor& admit) override;
  std::string place() const override;

  void read_line(std::string_view line);
  void read_players(std::string_view names);
  void read_move(std::string_view words);
  void check_rank(std::string_view cells);
  void read_result(engine::Status result);
  void lose_by(engine::EndReason reason);
  void add(Event event);

  GameId id_;
  LineReader lines_;
  Instant date_;
  std::optional<engine::BySide<std::string>> players_;
  engine::Line game_{engine::start_position(engine::bologna::kVariant)};
  std::optional<engine::Outcome> outcome_;
  engine::BySide<std::size_t> refusals_;
  bool was_last_move_refused_ = false;
  int next_rank_ = 0;
  std::vector<Recorded> events_;
};

}  // namespace hnefatafl::events::bologna
