#include "cli/display/position_rows.h"

#include <fmt/format.h>

#include "engine/match/elo.h"
#include "engine/rules/fen.h"
#include "events/formats/json_writer.h"
#include "events/projections/history.h"
#include "http/views/standings_csv.h"

namespace hnefatafl::cli {
namespace {

/// What the rows of one side of a game share.
struct Mover {
  std::string_view name;
  std::string name_in_csv;
  std::optional<int> result;  ///< 1, 0 or -1, if the game counts.
};

struct PositionRow {
  const events::GameSummary& game;
  std::size_t ply;
  const engine::Position& position;
  const events::History::Ply& played;
  const Mover& mover;

  std::optional<std::string_view> end_reason() const {
    return game.outcome ? std::optional(name_of(game.outcome->reason)) : std::nullopt;
  }
};

void write_json_row(events::JsonWriter& json, const PositionRow& row) {
  json.object([&] {
    json.field("gameId", number_of(row.game.game));
    json.field("ply", row.ply);
    json.field("variant", name_of(row.game.variant));
    json.field("fen", to_fen(row.position));
    json.field("side", name_of(row.position.side_to_move));
    json.field("player", row.mover.name);
    json.field("move", row.played.played.move);
    json.field("score", row.played.assessment.score);
    json.field("mate", row.played.assessment.mate);
    json.field("result", row.mover.result);
    json.field("endReason", row.end_reason());
  });
  json.end_line();
}

void write_csv_row(fmt::memory_buffer& csv, const PositionRow& row) {
  const auto cell = [](std::optional<int> number) { return number ? std::to_string(*number) : ""; };
  fmt::format_to(std::back_inserter(csv), "{},{},{},{},{},{},{},{},{},{},{}\n", number_of(row.game.game), row.ply,
                 name_of(row.game.variant), to_fen(row.position), name_of(row.position.side_to_move),
                 row.mover.name_in_csv, row.played.played.move.name(), cell(row.played.assessment.score),
                 cell(row.played.assessment.mate), cell(row.mover.result), row.end_reason().value_or(""));
}

}  // namespace

std::string_view position_heading(RowFormat format) {
  return format == RowFormat::csv ? "gameId,ply,variant,fen,side,player,move,score,mate,result,endReason\n" : "";
}

std::string position_rows(std::span<const events::Recorded> events, const events::Accounts& accounts,
                          RowFormat format) {
  events::History history;
  for (const events::Recorded& recorded : events) evolve(history, recorded);
  const events::GameSummary game = summary_of(history);
  engine::BySide<Mover> movers;
  for (const engine::Side side : engine::kSides) {
    const std::string& name = accounts.at(game.players[side]).name;
    movers[side] = {name, http::csv_text(name), std::nullopt};
    if (game.counts()) movers[side].result = static_cast<int>(half_points(game.status(), side)) - 1;
  }

  events::JsonWriter json(events::kUsualJsonSize);
  fmt::memory_buffer csv;
  engine::Position position = history.game.setup.terms.start;
  for (std::size_t ply = 0; const events::History::Ply& played : history.plies) {
    const PositionRow row{game, ply++, position, played, movers[position.side_to_move]};
    format == RowFormat::csv ? write_csv_row(csv, row) : write_json_row(json, row);
    position.apply(played.played.move, played.played.captures);
  }
  return format == RowFormat::csv ? fmt::to_string(csv) : std::string(json.lines());
}

}  // namespace hnefatafl::cli
