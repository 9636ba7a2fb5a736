#include "cli/display/columns.h"

#include <algorithm>
#include <cassert>

#include "events/support/unicode.h"

namespace hnefatafl::cli {

std::string in_columns(const std::vector<Row>& rows, std::string_view alignment) {
  assert(std::ranges::all_of(rows, [&](const Row& row) { return row.size() <= alignment.size(); }));
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths.at(i) = std::max(widths.at(i), events::width_of(row[i]));
  }
  std::string table;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - events::width_of(row[i]), ' ');
      table.append(alignment[i] == '<' ? row[i] + padding : padding + row[i]).append("  ");
    }
    table.erase(table.find_last_not_of(' ') + 1).append("\n");
  }
  return table;
}

}  // namespace hnefatafl::cli
