#include "http/views/standings_csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "events/support/unicode.h"
#include "events/tournament/tie_breaks.h"

namespace hnefatafl::http {
namespace {

using events::JsonFields;

constexpr std::array kConductColumns{"timeouts", "forfeits", "moves", "refusedMoves", "thinkingMs"};

std::string csv_number(const JsonFields& fields, std::string_view name) {
  return fields.has(name) ? fmt::format("{}", fields.number(name)) : "";
}

/// They are empty for a server of version 2, which has none of them.
std::string grading_cells(const JsonFields& entrant) {
  std::string cells = csv_number(entrant, "place");
  for (const std::string_view name : events::kTieBreakNames)
    cells += ',' + (entrant.has("tieBreaks") ? csv_number(entrant.object("tieBreaks"), name) : "");
  for (const std::string_view name : kConductColumns) cells += ',' + csv_number(entrant, name);
  return cells;
}

}  // namespace

std::string standings_csv(const JsonFields& tournament) {
  const bool is_gauntlet = tournament.text("format") == "gauntlet";
  const bool is_ladder = tournament.text("format") == "ladder";
  std::string csv = fmt::format(
      "rank,displayName,points,wins,losses,draws,attackerWins,attackerLosses,attackerDraws,defenderWins,defenderLosses,"
      "defenderDraws,byes,eloDiff,eloError,losPercent{},place,{},{}{},withdrawn",
      is_gauntlet ? ",eloDiffAgainstFirst,eloErrorAgainstFirst,losPercentAgainstFirst" : "",
      fmt::join(events::kTieBreakNames, ","), fmt::join(kConductColumns, ","),
      is_ladder ? ",version,rating,eloDiffAgainstPrevious,eloErrorAgainstPrevious,losPercentAgainstPrevious" : "");
  for (const JsonFields& entrant : tournament.objects("standings")) {
    csv += fmt::format("\n{},{},{}", entrant.count("rank"), csv_text(entrant.text("displayName")),
                       entrant.number("points"));
    for (const JsonFields& tally : {entrant, entrant.object("asAttackers"), entrant.object("asDefenders")})
      csv += fmt::format(",{},{},{}", tally.count("wins"), tally.count("losses"), tally.count("draws"));
    csv += fmt::format(",{},{}", entrant.count("byes"), fmt::join(rating_cells(entrant, ""), ","));
    if (is_gauntlet) csv += fmt::format(",{}", fmt::join(cells_against(entrant, "againstFirst", ""), ","));
    csv += ',' + grading_cells(entrant);
    if (is_ladder)
      csv += fmt::format(",{},{},{}", entrant.has("version") ? csv_text(entrant.text("version")) : "",
                         csv_number(entrant, "rating"), fmt::join(cells_against(entrant, "againstPrevious", ""), ","));
    csv += fmt::format(",{}", entrant.boolean("withdrawn"));
  }
  return csv;
}

std::vector<std::string> rating_cells(const JsonFields& rating, const std::string& missing) {
  const auto cell = [&](std::string_view name, double scale) {
    return rating.has(name) ? fmt::format("{:.1f}", std::round(rating.number(name) * scale * 10) / 10 + 0.0) : missing;
  };
  return {cell("eloDiff", 1), cell("eloError", 1), cell("los", 100)};
}

std::vector<std::string> cells_against(const JsonFields& entrant, std::string_view name, const std::string& missing) {
  return entrant.has(name) ? rating_cells(entrant.object(name), missing) : std::vector(3, missing);
}

// Guards against CSV formula injection: a spreadsheet runs a cell that begins like a formula, even in quotes.
std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : events::printable(text)) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace hnefatafl::http
