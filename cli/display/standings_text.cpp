#include "cli/display/standings_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/display/columns.h"
#include "cli/support/output.h"
#include "engine/match/pentanomial.h"
#include "engine/rules/outcome.h"
#include "events/formats/json_fields.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using events::JsonFields;
using events::printable;

void append(Row& row, const Row& more) { row.insert(row.end(), more.begin(), more.end()); }

bool is_gauntlet(const JsonFields& tournament) { return tournament.text("format") == "gauntlet"; }

std::string tally_text(const JsonFields& tally) {
  return fmt::format("+{} ={} -{}", tally.count("wins"), tally.count("draws"), tally.count("losses"));
}

/// Elo, its error and the likelihood of superiority in percent, each `missing` if there is none.
Row rating_cells(const JsonFields& rating, const std::string& missing) {
  const auto cell = [&](std::string_view name, double scale) {
    return rating.has(name) ? fmt::format("{:.1f}", std::round(rating.number(name) * scale * 10) / 10 + 0.0) : missing;
  };
  return {cell("eloDiff", 1), cell("eloError", 1), cell("los", 100)};
}

Row cells_against_first(const JsonFields& entrant, const std::string& missing) {
  return entrant.has("againstFirst") ? rating_cells(entrant.object("againstFirst"), missing) : Row(3, missing);
}

std::string table_of(const JsonFields& tournament) {
  std::vector<Row> rows{{"#", "engine", "points", "games", "Elo", "+/-", "LOS %"}};
  if (is_gauntlet(tournament)) append(rows[0], {"over first", "+/-", "LOS %"});
  append(rows[0], {"attacking", "defending"});
  for (const JsonFields& entrant : tournament.objects("standings")) {
    Row& row = rows.emplace_back(
        Row{std::to_string(entrant.count("rank")), printable(entrant.text("displayName")),
            fmt::format("{:.1f}", entrant.number("points")),
            std::to_string(entrant.count("wins") + entrant.count("draws") + entrant.count("losses"))});
    append(row, rating_cells(entrant, "-"));
    if (is_gauntlet(tournament)) append(row, cells_against_first(entrant, "-"));
    append(row, {tally_text(entrant.object("asAttackers")), tally_text(entrant.object("asDefenders"))});
  }
  return in_columns(rows, is_gauntlet(tournament) ? "><>>>>>>>><<" : "><>>>>><<");
}

/// Such as "king_escaped 12, timeout 1", the commonest first.
std::string counts_text(const JsonFields& counts, std::span<const std::string_view> names) {
  std::vector<std::pair<std::uint32_t, std::string_view>> seen;
  for (const std::string_view name : names) {
    if (counts.has(name) && counts.count(name) > 0) seen.emplace_back(counts.count(name), name);
  }
  std::ranges::sort(seen, std::greater());
  std::string text;
  for (const auto& [count, name] : seen) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, count);
  return text;
}

std::string sprt_text(const JsonFields& sprt) {
  const auto name = [&](std::string_view key) { return sprt.has(key) ? printable(sprt.text(key)) : "?"; };
  const std::string_view unit = name("model") == "normalized" ? "normalised Elo" : "Elo";
  std::string verdict = "no verdict";
  if (name("result") == "H1")
    verdict = fmt::format("H1 accepted: {} gains more than {} {}", name("candidate"), sprt.number("elo0"), unit);
  if (name("result") == "H0")
    verdict = fmt::format("H0 accepted: {} gains less than {} {}", name("candidate"), sprt.number("elo1"), unit);
  return fmt::format("{} against {}, [{}, {}] {}, LLR {:.2f} ({:.2f}, {:.2f}) after {}; {}", name("candidate"),
                     name("baseline"), sprt.number("elo0"), sprt.number("elo1"), unit,
                     std::round(sprt.number("llr") * 100) / 100 + 0.0, sprt.number("lowerBound"),
                     sprt.number("upperBound"), counted(sprt.count("pairs"), "pair"), verdict);
}

std::string standings_text(const JsonFields& tournament) {
  if (tournament.count("gamesPlayed") == 0) return "No game has been played.\n";
  std::vector<Row> facts{{"results", counts_text(tournament.object("results"), engine::kStatusNames)},
                         {"endings", counts_text(tournament.object("endings"), engine::kEndReasonNames)}};
  if (tournament.count("crosstableRows") == 1) {
    const JsonFields meeting = tournament.objects("crosstable").at(0);
    engine::Pentanomial pairs;
    meeting.read_counts("pentanomial", pairs.counts);
    facts.push_back({"pairs", fmt::format("{} gave {} 0, 0.5, 1, 1.5, 2 points", fmt::join(pairs.counts, ", "),
                                          printable(meeting.text("player")))});
  }
  if (const auto repeated = tournament.count("gamesRepeated"); repeated > 0)
    facts.push_back({"repeated", fmt::format("{} of {} games", repeated, tournament.count("gamesPlayed"))});
  if (tournament.has("sprt")) facts.push_back({"SPRT", sprt_text(tournament.object("sprt"))});
  if (tournament.has("warnings")) {
    for (const std::string_view warning : tournament.texts("warnings"))
      facts.push_back({"warning", printable(warning)});
  }
  return table_of(tournament) + "\n" + in_columns(facts, "<<");
}

/// Guards against CSV formula injection: a spreadsheet runs a cell that begins like a formula, even in quotes.
std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : printable(text)) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string standings_csv(const JsonFields& tournament) {
  std::string csv =
      "rank,displayName,points,wins,losses,draws,attackerWins,attackerLosses,attackerDraws,defenderWins,defenderLosses,"
      "defenderDraws,byes,eloDiff,eloError,losPercent";
  csv += is_gauntlet(tournament) ? ",eloDiffAgainstFirst,eloErrorAgainstFirst,losPercentAgainstFirst\n" : "\n";
  for (const JsonFields& entrant : tournament.objects("standings")) {
    csv +=
        fmt::format("{},{},{}", entrant.count("rank"), csv_text(entrant.text("displayName")), entrant.number("points"));
    for (const JsonFields& tally : {entrant, entrant.object("asAttackers"), entrant.object("asDefenders")})
      csv += fmt::format(",{},{},{}", tally.count("wins"), tally.count("losses"), tally.count("draws"));
    Row ratings = rating_cells(entrant, "");
    if (is_gauntlet(tournament)) append(ratings, cells_against_first(entrant, ""));
    csv += fmt::format(",{},{}\n", entrant.count("byes"), fmt::join(ratings, ","));
  }
  return csv;
}

}  // namespace

void add_standings_format(const Command& command, StandingsFormat& format) {
  command.toggle("--json", "Print the standings as the API's Tournament reply", format.is_json);
  command.toggle("--csv", "Print the standings as CSV", format.is_csv).excludes("--json");
}

void print_standings(const std::string& reply, StandingsFormat format) {
  if (format.is_json) {
    write_out(fmt::format("{}\n", engine::trim(reply)));
  } else {
    const rapidjson::Document tournament = events::parse_json(reply);
    write_out(format.is_csv ? standings_csv(JsonFields(tournament)) : standings_text(JsonFields(tournament)));
  }
  flush_out();
}

}  // namespace hnefatafl::cli
