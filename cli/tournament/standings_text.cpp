#include "cli/tournament/standings_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/display/columns.h"
#include "cli/support/output.h"
#include "engine/uci/command.h"
#include "engine/util/ascii.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using events::Standings;
using events::Tally;
using events::Tournament;
using std::to_string;

std::string span_text(double seconds) {
  const auto whole = std::llround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string tally_text(const Tally& tally) { return fmt::format("+{} ={} -{}", tally.wins, tally.draws, tally.losses); }

/// Elo, its error and the likelihood of superiority in percent, each `missing` if there is none.
Row rating_cells(const std::optional<engine::EloEstimate>& rating, const std::string& missing) {
  if (!rating) return {missing, missing, missing};
  return {fmt::format("{:.1f}", std::round(rating->elo * 10) / 10 + 0.0),
          rating->error ? fmt::format("{:.1f}", *rating->error) : missing,
          fmt::format("{:.1f}", rating->superiority * 100)};
}

std::string table_of(const Standings& standings, const events::Accounts& accounts) {
  std::vector<Row> rows{{"#", "engine", "points", "games", "Elo", "+/-", "LOS %", "attacking", "defending"}};
  for (const auto& [rank, entrant, points, rating] : standings.rows) {
    const Row rated = rating_cells(rating, "-");
    rows.push_back({to_string(rank), events::printable(accounts.at(entrant.player).name), fmt::format("{:.1f}", points),
                    to_string(entrant.total().games()), rated[0], rated[1], rated[2],
                    tally_text(entrant.results.attackers), tally_text(entrant.results.defenders)});
  }
  return in_columns(rows, "><>>>>><<");
}

/// Such as "king_escaped 12, timeout 1", the commonest first.
std::string counts_text(std::span<const std::uint32_t> counts, std::span<const std::string_view> names) {
  std::vector<std::pair<std::uint32_t, std::string_view>> seen;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) seen.emplace_back(counts[i], names[i]);
  }
  std::ranges::sort(seen, std::greater());
  std::string text;
  for (const auto& [count, name] : seen) text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, count);
  return text;
}

std::string llr_text(const Tournament& tournament, const engine::Sprt& sprt) {
  return fmt::format("LLR {:.2f} ({:.2f}, {:.2f})", sprt.llr(tournament.tested), sprt.lower_bound(),
                     sprt.upper_bound());
}

std::string sprt_text(const Tournament& tournament, const engine::Sprt& sprt, const std::string& name) {
  std::string verdict = "no verdict";
  if (tournament.verdict == engine::Hypothesis::h1)
    verdict = fmt::format("H1 accepted: {} gains more than {} Elo", name, sprt.elo0);
  if (tournament.verdict == engine::Hypothesis::h0)
    verdict = fmt::format("H0 accepted: {} gains less than {} Elo", name, sprt.elo1);
  return fmt::format("[{}, {}], {} after {}; {}", sprt.elo0, sprt.elo1, llr_text(tournament, sprt),
                     counted(tournament.tested.pairs(), "pair"), verdict);
}

/// Guards against CSV formula injection: a spreadsheet runs a cell that begins like a formula, even in quotes.
std::string csv_text(const std::string& text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : events::printable(text)) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string intro_line(const Tournament& tournament, const engine::GoLimits& limits, bool is_resumed) {
  const events::TournamentRules& rules = *tournament.rules;
  std::string pace(engine::trim(engine::uci::go_command(limits).substr(2)));
  if (rules.clock.increment) pace = rules.clock.describe() + (pace.empty() ? "" : " and ") + pace;
  std::string line = fmt::format("Tournament {}, {}: {}{} games at {}, seed {}.", number_of(tournament.id),
                                 events::printable(rules.name), rules.sprt ? "up to " : "", tournament.games_total(),
                                 pace, rules.seed);
  if (!is_resumed) return line;
  if (tournament.is_over()) return line + " It is finished already; to play another, change --seed or --data.";
  return line + fmt::format(" Resuming after {}.", tournament.games_played);
}

std::string progress_line(const Standings& standings, std::uint32_t played_before,
                          std::chrono::duration<double> elapsed) {
  const Tournament& tournament = standings.tournament;
  const auto& sprt = tournament.rules->sprt;
  const double speed = (tournament.games_played - played_before) / elapsed.count();
  std::string line = fmt::format("{} of {} games, {:.{}f} games/s", tournament.games_played, tournament.games_total(),
                                 speed, speed < 10 ? 2 : 0);
  if (tournament.is_over()) return line + ", in " + span_text(elapsed.count());
  if (speed > 0) {
    const auto games_left = static_cast<double>(tournament.games_total() - tournament.games_played);
    line += fmt::format(", {}{} left", sprt ? "at most " : "", span_text(games_left / speed));
  }
  if (sprt) return line + ", " + llr_text(tournament, *sprt);
  if (tournament.meetings.size() != 1) return line;
  const Row rated = rating_cells(estimate_elo(tournament.meetings[0].pairs), "?");
  return line + fmt::format(", Elo {} +/- {}", rated[0], rated[1]);
}

std::string standings_text(const Standings& standings, const events::Accounts& accounts) {
  const Tournament& tournament = standings.tournament;
  if (tournament.games_played == 0) return "No game has been played.\n";
  const std::string first = events::printable(accounts.at(tournament.entrants.at(0).player).name);
  std::vector<Row> facts{{"results", counts_text(tournament.results, engine::kStatusNames)},
                         {"endings", counts_text(tournament.endings, engine::kEndReasonNames)}};
  if (tournament.meetings.size() == 1) {
    facts.push_back({"pairs", fmt::format("{} gave {} 0, 0.5, 1, 1.5, 2 points",
                                          fmt::join(tournament.meetings[0].pairs.counts, ", "), first)});
  }
  if (tournament.games_repeated > 0)
    facts.push_back({"repeated", fmt::format("{} of {} games", tournament.games_repeated, tournament.games_played)});
  if (const auto& sprt = tournament.rules->sprt) facts.push_back({"SPRT", sprt_text(tournament, *sprt, first)});
  return table_of(standings, accounts) + "\n" + in_columns(facts, "<<");
}

std::string standings_csv(const Standings& standings, const events::Accounts& accounts) {
  std::string csv =
      "rank,displayName,points,wins,losses,draws,attackerWins,attackerLosses,attackerDraws,defenderWins,defenderLosses,"
      "defenderDraws,byes,eloDiff,eloError,losPercent\n";
  for (const auto& [rank, entrant, points, rating] : standings.rows) {
    csv += fmt::format("{},{},{}", rank, csv_text(accounts.at(entrant.player).name), points);
    for (const Tally& tally : {entrant.total(), entrant.results.attackers, entrant.results.defenders})
      csv += fmt::format(",{},{},{}", tally.wins, tally.losses, tally.draws);
    csv += fmt::format(",{},{}\n", entrant.byes, fmt::join(rating_cells(rating, ""), ","));
  }
  return csv;
}

}  // namespace hnefatafl::cli
