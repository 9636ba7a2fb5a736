#include "cli/display/standings_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/display/columns.h"
#include "cli/support/output.h"
#include "engine/match/pentanomial.h"
#include "engine/rules/outcome.h"
#include "engine/rules/variant.h"
#include "events/formats/json_fields.h"
#include "events/support/unicode.h"
#include "http/views/standings_csv.h"

namespace hnefatafl::cli {
namespace {

using events::JsonFields;
using events::printable;

void append(Row& row, const Row& more) { row.insert(row.end(), more.begin(), more.end()); }

bool is_gauntlet(const JsonFields& tournament) { return tournament.text("format") == "gauntlet"; }

std::string tally_text(const JsonFields& tally) {
  return fmt::format("+{} ={} -{}", tally.count("wins"), tally.count("draws"), tally.count("losses"));
}

std::uint32_t games_of(const JsonFields& tally) {
  return tally.count("wins") + tally.count("draws") + tally.count("losses");
}

/// A server of version 2 gives no place.
std::uint32_t place_of(const JsonFields& entrant) { return entrant.count(entrant.has("place") ? "place" : "rank"); }

std::vector<JsonFields> by_place(const JsonFields& tournament) {
  std::vector<JsonFields> entrants = tournament.objects("standings");
  std::ranges::stable_sort(entrants, {}, place_of);
  return entrants;
}

std::string table_of(const JsonFields& tournament) {
  std::vector<Row> rows{{"#", "engine", "points", "games", "Elo", "+/-", "LOS %"}};
  if (is_gauntlet(tournament)) append(rows[0], {"over first", "+/-", "LOS %"});
  append(rows[0], {"attacking", "defending"});
  for (const JsonFields& entrant : by_place(tournament)) {
    Row& row =
        rows.emplace_back(Row{std::to_string(place_of(entrant)), printable(entrant.text("displayName")),
                              fmt::format("{:.1f}", entrant.number("points")), std::to_string(games_of(entrant))});
    append(row, http::rating_cells(entrant, "-"));
    if (is_gauntlet(tournament)) append(row, http::cells_against(entrant, "againstFirst", "-"));
    append(row, {tally_text(entrant.object("asAttackers")), tally_text(entrant.object("asDefenders"))});
  }
  return in_columns(rows, is_gauntlet(tournament) ? "><>>>>>>>><<" : "><>>>>><<");
}

std::string ladder_table(const JsonFields& ladder) {
  std::vector<Row> rows{
      {"#", "engine", "version", "rating", "+/-", "games", "over previous", "+/-", "LOS %", "timeouts"}};
  for (const JsonFields& entrant : ladder.objects("standings")) {
    Row& row = rows.emplace_back(Row{std::to_string(place_of(entrant)), printable(entrant.text("displayName")),
                                     entrant.has("version") ? printable(entrant.text("version")) : "",
                                     entrant.has("rating") ? fmt::format("{:.1f}", entrant.number("rating")) : "-",
                                     http::rating_cells(entrant, "-").at(1), std::to_string(games_of(entrant))});
    append(row, http::cells_against(entrant, "againstPrevious", "-"));
    row.push_back(std::to_string(entrant.count("timeouts")));
  }
  return in_columns(rows, "><<>>>>>>>");
}

/// The tie-breaks and each entrant's conduct. A match of two engines needs neither.
std::string grading_table(const JsonFields& tournament) {
  if (!tournament.has("tieBreakOrder") || (tournament.count("entrants") == 2 && !tournament.objects("engines").empty()))
    return "";
  const std::vector<std::string_view> tie_breaks = tournament.texts("tieBreakOrder");
  std::vector<Row> rows{{"#", "engine"}};
  rows[0].insert(rows[0].end(), tie_breaks.begin(), tie_breaks.end());
  append(rows[0], {"byes", "timeouts", "forfeits", "refused", "thinking s", ""});
  for (const JsonFields& entrant : by_place(tournament)) {
    Row& row = rows.emplace_back(Row{std::to_string(place_of(entrant)), printable(entrant.text("displayName"))});
    const JsonFields scores = entrant.object("tieBreaks");
    for (const std::string_view name : tie_breaks)
      row.push_back(scores.has(name) ? fmt::format("{:.2f}", scores.number(name)) : "-");
    for (const char* name : {"byes", "timeouts", "forfeits", "refusedMoves"})
      row.push_back(std::to_string(entrant.count(name)));
    append(row, {entrant.has("thinkingMs") ? fmt::format("{:.1f}", entrant.number("thinkingMs") / 1000) : "-",
                 entrant.boolean("withdrawn") ? "withdrawn" : ""});
  }
  return in_columns(rows, "><" + std::string(rows[0].size() - 3, '>') + "<") + "\n";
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
  if (tournament.has("voided") && tournament.boolean("voided")) return "The tournament is voided.\n";
  if (tournament.count("gamesPlayed") == 0) return "No game has been played.\n";
  std::vector<Row> facts{{"results", counts_text(tournament.object("results"), engine::kStatusNames)},
                         {"endings", counts_text(tournament.object("endings"), engine::kEndReasonNames)}};
  if (tournament.has("variant") && tournament.text("variant") != name_of(engine::kDefaultVariant))
    facts.insert(facts.begin(), {"variant", printable(tournament.text("variant"))});
  if (tournament.count("crosstableRows") == 1) {
    const JsonFields meeting = tournament.objects("crosstable").at(0);
    engine::Pentanomial pairs;
    meeting.read_counts("pentanomial", pairs.counts);
    facts.push_back({"pairs", fmt::format("{} gave {} 0, 0.5, 1, 1.5, 2 points", fmt::join(pairs.counts, ", "),
                                          printable(meeting.text("player")))});
  }
  if (const auto repeated = tournament.count("gamesRepeated"); repeated > 0)
    facts.push_back({"repeated", fmt::format("{} of {} games", repeated, tournament.count("gamesPlayed"))});
  if (tournament.has("gamesVoided") && tournament.count("gamesVoided") > 0)
    facts.push_back({"voided", counted(tournament.count("gamesVoided"), "game")});
  if (tournament.has("sprt")) facts.push_back({"SPRT", sprt_text(tournament.object("sprt"))});
  if (tournament.has("warnings")) {
    for (const std::string_view warning : tournament.texts("warnings"))
      facts.push_back({"warning", printable(warning)});
  }
  if (tournament.text("format") == "ladder") return ladder_table(tournament) + "\n" + in_columns(facts, "<<");
  return table_of(tournament) + "\n" + grading_table(tournament) + in_columns(facts, "<<");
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
    write_out(format.is_csv ? http::standings_csv(JsonFields(tournament)) + "\n"
                            : standings_text(JsonFields(tournament)));
  }
  flush_out();
}

}  // namespace hnefatafl::cli
