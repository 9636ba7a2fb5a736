#include "cli/report/report_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/display/columns.h"
#include "cli/support/output.h"
#include "engine/search/turning_point.h"
#include "engine/util/ascii.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using events::JsonFields;

constexpr std::size_t kParagraphColumns = 100;
constexpr std::size_t kMostRowsShown = 8;
constexpr std::size_t kMostMovesOfAKind = 5;
constexpr std::size_t kMostExamplesShown = 3;

constexpr std::array<std::string_view, engine::kTurningKindNames.size()> kTurningTitles{
    "Missed a win",
    "Left an escape open",
    "Let the king be taken",
    "Lost material",
    "Drifted into a draw",
    "Weakened its position",
    "Was outplayed, with no one costly move"};

std::string paragraph(std::string_view lead, const std::string& text) {
  const std::string safe = events::printable(text);
  std::string_view rest = safe;
  std::string lines;
  std::string line(lead);
  for (auto word = engine::take_word(rest); !word.empty(); word = engine::take_word(rest)) {
    if (events::width_of(line) + events::width_of(word) > kParagraphColumns) {
      line.back() = '\n';
      lines += std::exchange(line, std::string(lead.size(), ' '));
    }
    line.append(word).append(" ");
  }
  line.back() = '\n';
  return lines + line;
}

std::string whole(const JsonFields& fields, std::string_view name) {
  return fmt::format("{:.0f}", fields.number(name));
}

std::string game_ply_text(const JsonFields& at) { return fmt::format("{}:{}", at.count("gameId"), at.count("ply")); }

std::string examples_text(const JsonFields& row) {
  std::vector<std::string> examples;
  for (const JsonFields& at : row.objects("examples")) examples.push_back(game_ply_text(at));
  examples.resize(std::min(examples.size(), kMostExamplesShown));
  return fmt::format("{}", fmt::join(examples, " "));
}

/// Gives nothing for a table that is only its heading.
std::string section(std::vector<Row> rows, std::string_view alignment, std::size_t most = kMostRowsShown) {
  if (rows.size() == 1) return "";
  const std::size_t hidden = rows.size() - std::min(rows.size(), most + 1);
  rows.resize(rows.size() - hidden);
  return "\n" + in_columns(rows, alignment) + (hidden > 0 ? fmt::format("and {} more\n", hidden) : "");
}

std::string groups_text(const JsonFields& report, std::string_view key, const std::string& title,
                        std::string_view if_unnamed = "") {
  const std::vector<JsonFields> groups = report.objects(key);
  if (groups.size() == 1 && !groups.front().has("name")) return "";
  const bool are_endings = key == "byEnding";
  std::vector<Row> rows{{title, "games", "won", "drawn", "lost", are_endings ? "share" : "score", "95% range", "see"}};
  for (const JsonFields& group : groups) {
    if (group.count("games") == 0) continue;
    const auto percent = [&group](std::string_view name) { return 100 * group.number(name); };
    rows.push_back({events::printable(group.has("name") ? group.text("name") : if_unnamed), whole(group, "games"),
                    whole(group, "wins"), whole(group, "draws"), whole(group, "losses"),
                    fmt::format("{:.1f}%", percent("share")),
                    fmt::format("{:.0f}-{:.0f}%", percent("low"), percent("high")), examples_text(group)});
  }
  return section(std::move(rows), "<>>>>>><", are_endings ? engine::kEndReasonNames.size() : kMostRowsShown);
}

std::string habits_text(const JsonFields& report) {
  std::vector<Row> rows{{"habit", "it", "opponents", "", "see"}};
  for (const JsonFields& habit : report.objects("habits")) {
    if (habit.number("times") == 0) continue;
    rows.push_back({events::printable(habit.text("text")), whole(habit, "times") + " of " + whole(habit, "chances"),
                    whole(habit, "opponentTimes") + " of " + whole(habit, "opponentChances"),
                    events::printable(habit.text("among")), examples_text(habit)});
  }
  return section(rows, "<>><<", rows.size());
}

std::string thinking_text(const JsonFields& report) {
  std::vector<Row> rows{{"thinking", "moves", "mean ms", "longest ms", "see", "timeouts"}};
  for (const JsonFields& phase : report.objects("thinking")) {
    const std::vector<JsonFields> longest = phase.objects("longest");
    rows.push_back({"from ply " + whole(phase, "fromPly"), whole(phase, "moves"),
                    fmt::format("{:.1f}", phase.number("meanMs")), longest.empty() ? "" : whole(longest.front(), "ms"),
                    longest.empty() ? "" : game_ply_text(longest.front()), whole(phase, "timeouts")});
  }
  std::vector<std::string> calls;
  for (const JsonFields& call : report.objects("closestToFlag"))
    calls.push_back(fmt::format("{} ms at {}", whole(call, "ms"), game_ply_text(call)));
  calls.resize(std::min(calls.size(), kMostExamplesShown));
  return section(std::move(rows), "<>>><>") +
         (calls.empty() ? "" : fmt::format("Least time left after a move: {}\n", fmt::join(calls, ", ")));
}

std::string refusals_text(const JsonFields& report) {
  std::vector<Row> rows{{"refused", "moves", "games", "see", "such as"}};
  for (const JsonFields& each : report.objects("refusals"))
    rows.push_back({events::printable(each.text("cause")), whole(each, "moves"), whole(each, "games"),
                    examples_text(each), events::printable(each.text("text"))});
  return section(rows, "<>><<", rows.size());
}

std::string own_score_text(const JsonFields& move, std::string_view key) {
  const JsonFields score = move.object(key);
  if (!score.has("mate")) return fmt::format("{:+.2f}", score.number("cp") / 100);
  return fmt::format("{} in {:.0f}", score.number("mate") > 0 ? "wins" : "loses", std::abs(score.number("mate")));
}

Row judged_row(const JsonFields& move, std::string third, std::string fourth) {
  return {"  " + game_ply_text(move),
          std::string(move.text("side")),
          std::string(move.text("move")),
          own_score_text(move, "score"),
          std::move(third),
          std::move(fourth)};
}

std::string analysis_text(const JsonFields& analysis) {
  std::string text =
      fmt::format("\nThe house searched {} lost and {} drawn on the board{}. Scores are for the player.\n",
                  counted(analysis.count("losses"), "game"), analysis.count("draws"),
                  analysis.has("next") ? ", which are the newest" : "");
  std::vector<JsonFields> points = analysis.objects("turningPoints");
  std::ranges::stable_sort(points, std::greater(), [](const JsonFields& point) { return point.number("lossPercent"); });
  std::array<std::vector<Row>, kTurningTitles.size()> kinds;
  for (const JsonFields& point : points)
    kinds.at(point.choice("kind", engine::kTurningKindNames))
        .push_back(judged_row(point, std::string(point.text("bestMove")), own_score_text(point, "bestScore")));
  std::vector<std::pair<std::size_t, std::string>> sections;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    std::vector<Row>& rows = kinds.at(kind);
    const std::size_t games = rows.size();
    rows.insert(rows.begin(), {fmt::format("{}: {}", kTurningTitles.at(kind), counted(games, "game")), "side", "played",
                               "score", "best", "score"});
    sections.emplace_back(games, section(rows, "<<<><>", kMostMovesOfAKind));
  }
  std::ranges::sort(sections, std::greater());
  for (const auto& [games, table] : sections) text += table;

  std::vector<JsonFields> misjudged = analysis.objects("misjudged");
  std::ranges::stable_sort(misjudged, std::greater(), [](const JsonFields& move) { return move.number("gapPercent"); });
  std::vector<Row> rows{{"Its own score was most wrong", "side", "played", "house", "own"}};
  for (const JsonFields& move : misjudged) rows.push_back(judged_row(move, own_score_text(move, "ownScore"), ""));
  return text + section(std::move(rows), "<<<>><", kMostMovesOfAKind);
}

}  // namespace

std::string report_text(const JsonFields& report) {
  const std::size_t games = report.object("total").count("games");
  std::string text = fmt::format("{}, in {} of {}\n\n", events::printable(report.text("displayName")),
                                 counted(games, "game"), events::printable(report.text("variant")));
  int place = 0;
  for (const JsonFields& finding : report.objects("findings"))
    text += paragraph(fmt::format("{}. ", ++place),
                      fmt::format("{} See {}.", finding.text("text"), examples_text(finding)));
  text += (place > 0 ? "\n" : "") + paragraph("", fmt::format("{}", fmt::join(report.texts("summary"), " ")));
  if (games == 0) return text;

  text += groups_text(report, "bySide", "side") + groups_text(report, "byOpponent", "opponent, worst first") +
          groups_text(report, "byVersion", "version", "(none)") + groups_text(report, "byEnding", "ending") +
          groups_text(report, "byOpening", "opening, worst first", "(usual start)") + habits_text(report) +
          thinking_text(report) + refusals_text(report);
  if (report.has("analysis")) text += analysis_text(report.object("analysis"));
  const JsonFields first = report.object("total").objects("examples").at(0);
  return text + fmt::format("\n{} is a game and a ply. To see it: hnefatafl replay SOURCE --game {} --ply {}\n",
                            game_ply_text(first), first.count("gameId"), first.count("ply"));
}

}  // namespace hnefatafl::cli
