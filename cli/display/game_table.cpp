#include "cli/display/game_table.h"

#include <fmt/core.h>

#include "cli/display/columns.h"
#include "engine/rules/variant.h"
#include "events/formats/json_fields.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

Row row_of(const events::JsonFields& game) {
  const auto text = [&game](std::string_view name) {
    return game.has(name) ? events::printable(game.text(name)) : "-";
  };
  return {std::to_string(game.count("gameId")),
          text("attackers"),
          text("defenders"),
          text("status"),
          text("endReason") + (game.has("voided") && game.boolean("voided") ? ", voided" : ""),
          std::to_string(game.count("totalMoves")),
          game.has("variant") && game.text("variant") != name_of(engine::kDefaultVariant) ? text("variant") : ""};
}

}  // namespace

std::string game_table(const rapidjson::Value& games_reply, std::size_t limit) {
  std::vector<Row> rows{{"game", "attackers", "defenders", "status", "reason", "plies", ""}};
  for (const events::JsonFields& game : events::JsonFields(games_reply).objects("games")) rows.push_back(row_of(game));
  if (rows.size() == 1) return "No games.\n";

  std::string table = in_columns(rows, "<<<<<<<");
  if (rows.size() > limit) table += fmt::format("For older games, add --before {}.\n", rows.back().front());
  return table;
}

}  // namespace hnefatafl::cli
