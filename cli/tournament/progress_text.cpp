#include "cli/tournament/progress_text.h"

#include <fmt/format.h>

#include <cmath>

#include "cli/tournament/pace.h"
#include "events/support/unicode.h"
#include "events/tournament/standings.h"

namespace hnefatafl::cli {
namespace {

using events::Tournament;

std::string span_text(double seconds) {
  const auto whole = std::llround(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

/// How the first entrant of a match stands against the second.
std::string match_text(const Tournament& tournament, const events::Accounts& accounts) {
  const auto name = [&](std::size_t place) {
    return events::printable(accounts.at(tournament.entrants.at(place).player).name);
  };
  std::string who = fmt::format("{} against {}", name(0), name(1));
  if (const auto& sprt = tournament.rules->sprt)
    return fmt::format("LLR {:.2f} ({:.2f}, {:.2f}) for {}", sprt->llr(tournament.tested), sprt->lower_bound(),
                       sprt->upper_bound(), who);
  const auto rating = estimate_elo(tournament.meetings.at(0).pairs);
  if (!rating) return who;
  return fmt::format("Elo {:.1f} +/- {} for {}", rating->elo,
                     rating->error ? fmt::format("{:.1f}", *rating->error) : "?", who);
}

}  // namespace

std::string intro_line(const Tournament& tournament, const std::vector<actors::Contender>& contenders,
                       bool is_resumed) {
  const events::TournamentRules& rules = *tournament.rules;
  const std::string usual = describe_pace(contenders.at(0));
  std::string pace = usual;
  for (const actors::Contender& each : contenders) {
    if (describe_pace(each) != usual)
      pace += fmt::format(" ({} at {})", events::printable(each.name), describe_pace(each));
  }
  std::string line = fmt::format("Tournament {}, {}: {}{} games at {}, seed {}.", number_of(tournament.id),
                                 events::printable(rules.name), rules.sprt ? "up to " : "", tournament.games_total(),
                                 pace, rules.seed);
  if (!is_resumed) return line;
  if (tournament.is_over()) return line + " It is finished already; to play another, change --seed or --data.";
  return line + fmt::format(" Resuming after {}.", tournament.games_played);
}

std::string progress_line(const Tournament& tournament, const events::Accounts& accounts, std::uint32_t played_before,
                          std::chrono::duration<double> elapsed) {
  const auto& sprt = tournament.rules->sprt;
  const double speed = (tournament.games_played - played_before) / elapsed.count();
  std::string line = fmt::format("{} of {} games, {:.{}f} games/s", tournament.games_played, tournament.games_total(),
                                 speed, speed < 10 ? 2 : 0);
  if (tournament.is_over()) return line + ", in " + span_text(elapsed.count());
  if (speed > 0) {
    const auto games_left = static_cast<double>(tournament.games_total() - tournament.games_played);
    line += fmt::format(", {}{} left", sprt ? "at most " : "", span_text(games_left / speed));
  }
  return tournament.entrants.size() == 2 && !tournament.meetings.empty()
             ? line + ", " + match_text(tournament, accounts)
             : line;
}

}  // namespace hnefatafl::cli
