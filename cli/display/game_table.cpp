#include "cli/display/game_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/display/columns.h"
#include "engine/rules/variant.h"
#include "events/formats/json_fields.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

Row row_of(const events::JsonFields& game, bool shows_start) {
  const auto text = [&game](std::string_view name) {
    return game.has(name) ? events::printable(game.text(name)) : "-";
  };
  Row row{std::to_string(game.count("gameId")),
          text("attackers"),
          text("defenders"),
          text("status"),
          text("endReason") + (game.has("voided") && game.boolean("voided") ? ", voided" : ""),
          std::to_string(game.count("totalMoves"))};
  if (shows_start) row.insert(row.end(), {text("opening"), text("startedAt")});
  row.push_back(game.has("variant") && game.text("variant") != name_of(engine::kDefaultVariant) ? text("variant") : "");
  return row;
}

}  // namespace

std::string game_table(const rapidjson::Value& games_reply, std::size_t limit, bool shows_start) {
  const std::vector<events::JsonFields> games = events::JsonFields(games_reply).objects("games");
  shows_start = shows_start || std::ranges::any_of(games, [](const auto& game) { return game.has("opening"); });
  std::vector<Row> rows{{"game", "attackers", "defenders", "status", "reason", "plies"}};
  if (shows_start) rows[0].insert(rows[0].end(), {"opening", "started"});
  rows[0].emplace_back();
  for (const events::JsonFields& game : games) rows.push_back(row_of(game, shows_start));
  if (rows.size() == 1) return "No games.\n";

  std::string table = in_columns(rows, std::string(rows[0].size(), '<'));
  if (rows.size() > limit) table += fmt::format("For older games, add --before {}.\n", rows.back().front());
  return table;
}

}  // namespace hnefatafl::cli
