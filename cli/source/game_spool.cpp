#include "cli/source/game_spool.h"

#include <fmt/core.h>

namespace hnefatafl::cli {

// The transaction is never committed, since nothing is to last.
GameSpool::GameSpool() {
  file_.execute(
      "PRAGMA journal_mode = OFF; CREATE TABLE parts(game INTEGER, last_seq INTEGER, events BLOB);"
      "CREATE INDEX by_game ON parts(game); BEGIN");
}

void GameSpool::add(const events::Recorded& recorded) {
  const auto game = game_of(recorded.event);
  if (!game) return;
  const bool is_start = std::holds_alternative<events::GameStarted>(recorded.event);
  if (is_start) started_.push_back(*game);
  const auto [part, is_new] = active_.try_emplace(*game);
  events::PackedEvents& events = part->second;
  events.add(recorded);
  const bool is_after_end = is_new && !is_start;
  if (!is_after_end && !std::holds_alternative<events::GameEnded>(recorded.event)) return;
  try {
    file_.query("INSERT INTO parts VALUES (?, ?, ?)", *game, events.last_seq, events::Blob{events.bytes}).step();
  } catch (const events::SqliteError& error) {
    throw std::runtime_error(fmt::format("cannot write a temporary file: {}; TMPDIR says where it goes", error.what()));
  }
  active_.erase(part);
}

void GameSpool::replay(events::GameId game, const events::EventVisitor& visit) {
  if (const auto found = active_.find(game); found != active_.end()) found->second.replay(visit);
  events::Statement& row = file_.query("SELECT events, last_seq FROM parts WHERE game = ? ORDER BY rowid", game);
  while (row.step()) events::PackedEvents{std::string(row.bytes(0)), row.integer<events::Seq>(1), {}}.replay(visit);
}

}  // namespace hnefatafl::cli
