#include "cli/organiser/roster_file.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <memory>

#include "engine/util/ascii.h"
#include "events/formats/line_reader.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using events::BadRecord;

/// The likeliest to hold a player's name comes first.
constexpr std::array<std::string_view, 9> kNameHeadings{"displayname", "display name", "player", "username", "name",
                                                        "names",       "bot",          "team",   "student"};

struct CsvRecord {
  std::size_t line = 0;
  std::vector<std::string> cells{};  ///< Without the blank ones at its end.
};

/// A spreadsheet goes by its locale, and may say so in a first line.
char separator_in(events::LineReader& lines) {
  const std::string_view first = lines.next().value_or("");
  if (first.size() == 5 && engine::equal_ignoring_case(first.substr(0, 4), "sep=")) return first[4];
  if (!first.empty()) lines.put_back();
  bool is_quoted = false;
  for (const char c : lines.untrimmed()) {
    is_quoted = is_quoted != (c == '"');
    if (!is_quoted && (c == ',' || c == ';' || c == '\t')) return c;
  }
  return ',';
}

void add_cell(void* bytes, std::size_t size, void* records) {
  static_cast<std::vector<CsvRecord>*>(records)->back().cells.emplace_back(static_cast<const char*>(bytes), size);
}

void end_record(int /*terminator*/, void* target) {
  auto& records = *static_cast<std::vector<CsvRecord>*>(target);
  std::vector<std::string>& cells = records.back().cells;
  while (!cells.empty() && events::tidy_name(cells.back()).empty()) cells.pop_back();
  cells.empty() ? void(records.back().line = 0) : void(records.emplace_back());
}

/// Without the blank records.
std::vector<CsvRecord> read_csv(events::LineReader& lines) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator_in(lines)));
  std::vector<CsvRecord> records(1);
  while (lines.next()) {
    if (records.size() > kMostRosterRows + 1) throw BadRecord("a roster can have {} rows at most", kMostRosterRows);
    if (records.back().line == 0) records.back().line = lines.number();
    const std::string line = std::string(lines.untrimmed()) + '\n';
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_record, &records) != line.size())
      throw BadRecord("{}", csv_strerror(csv_error(&parser)));
  }
  if (records.back().line != 0) throw BadRecord("a quote is still open from line {}", records.back().line);
  records.pop_back();
  return records;
}

std::optional<std::size_t> find_heading(const CsvRecord& record, std::string_view heading) {
  const auto key_of = [](std::string_view text) { return events::name_key(events::tidy_name(text)); };
  const auto found = std::ranges::find(record.cells, key_of(heading), key_of);
  return found == record.cells.end() ? std::nullopt
                                     : std::optional(static_cast<std::size_t>(found - record.cells.begin()));
}

/// Which cell has the name, and whether the first record is a header.
std::pair<std::size_t, bool> choose_column(const std::vector<CsvRecord>& records,
                                           const std::optional<std::string>& column) {
  std::optional<std::size_t> known;
  for (const std::string_view heading : kNameHeadings) known = known ? known : find_heading(records[0], heading);
  if (column) {
    if (const auto found = events::is_utf8(*column) ? find_heading(records[0], *column) : std::nullopt)
      return {*found, true};
    if (const auto number = engine::parse_number<std::size_t>(engine::trim(*column), 1, kMostRosterRows))
      return {*number - 1, known.has_value()};
    throw BadRecord("line {} has no heading {}", records[0].line, engine::quote(*column));
  }
  // Under a single heading, a second cell is most likely the rest of a name with a comma.
  const auto wide = std::ranges::find_if(records, [](const CsvRecord& record) { return record.cells.size() > 1; });
  if (wide == records.end() || (known && records[0].cells.size() > 1)) return {known.value_or(0), known.has_value()};
  throw BadRecord("line {} has {} cells; head the column of the names with \"name\", or give --column", wide->line,
                  wide->cells.size());
}

}  // namespace

std::vector<RosterRow> read_roster(const std::string& path, const std::optional<std::string>& column) {
  events::LineReader lines(path);
  if (lines.starts_with("PK\x03\x04")) throw BadRecord("it is a workbook; save it as CSV");
  std::vector<CsvRecord> records;
  try {
    records = read_csv(lines);
  } catch (const BadRecord& fault) {
    throw BadRecord("line {}: {}", lines.number(), fault.what());
  }
  std::vector<RosterRow> rows;
  if (!records.empty()) {
    const auto [cell, has_header] = choose_column(records, column);
    if (has_header) records.erase(records.begin());
    for (const CsvRecord& record : records)
      rows.push_back({record.line, cell < record.cells.size() ? record.cells[cell] : ""});
  }
  if (rows.empty()) throw BadRecord("it has no names");
  if (rows.size() > kMostRosterRows) throw BadRecord("a roster can have {} rows at most", kMostRosterRows);
  return rows;
}

}  // namespace hnefatafl::cli
