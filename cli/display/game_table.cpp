#include "cli/display/game_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "events/format/json_fields.h"
#include "events/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kColumns = 6;
using Row = std::array<std::string, kColumns>;

Row row_of(const events::JsonFields& game) {
  const auto text = [&game](std::string_view name) {
    return game.has(name) ? events::printable(game.text(name)) : "-";
  };
  return {
      std::to_string(game.count("gameId")),    text("attackers"), text("defenders"), text("status"), text("endReason"),
      std::to_string(game.count("totalMoves"))};
}

}  // namespace

std::string game_table(const rapidjson::Value& games_reply, std::size_t limit) {
  std::vector<Row> rows{{"game", "attackers", "defenders", "status", "reason", "plies"}};
  for (const events::JsonFields& game : events::JsonFields(games_reply).objects("games")) rows.push_back(row_of(game));
  if (rows.size() == 1) return "No games.\n";

  std::array<std::size_t, kColumns> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < kColumns; ++i) widths.at(i) = std::max(widths.at(i), events::width_of(row.at(i)));
  }
  std::string table;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i + 1 < kColumns; ++i) {
      table.append(row.at(i)).append(widths.at(i) - events::width_of(row.at(i)) + 2, ' ');
    }
    table.append(row.back()).append("\n");
  }
  if (rows.size() > limit) table += fmt::format("For older games, add --before {}.\n", rows.back().front());
  return table;
}

}  // namespace hnefatafl::cli
