#include "cli/organiser/verbs.h"

#include <fmt/core.h>

#include "cli/display/columns.h"
#include "cli/support/output.h"
#include "engine/rules/variant.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using events::JsonFields;
using events::printable;

std::string message_text(const JsonFields& reply) { return printable(reply.text("message")) + "\n"; }

std::string state_of_player(const JsonFields& player) {
  if (player.boolean("banned"))
    return player.has("banReason") ? "banned: " + printable(player.text("banReason")) : "banned";
  if (player.has("houseLevel")) return "house";
  return player.boolean("connected") ? "connected" : "";
}

std::string players_text(const JsonFields& reply) {
  std::vector<Row> rows{{"id", "name", "kind", "Elo", "last seen", "requests/s", ""}};
  for (const JsonFields& player : reply.objects("players")) {
    rows.push_back({std::to_string(player.count("playerId")), printable(player.text("displayName")),
                    printable(player.text("kind")), fmt::format("{}", player.number("elo")),
                    player.has("lastSeen") ? printable(player.text("lastSeen")) : "-",
                    fmt::format("{:.1f}", player.number("requestRate")), state_of_player(player)});
  }
  const std::size_t total = reply.count("total");
  if (total == 0) return "No players.\n";
  return in_columns(rows, "><<><><") +
         (rows.size() - 1 == total
              ? ""
              : fmt::format("These are {} of {}; --offset gives others.\n", rows.size() - 1, total));
}

std::string ban_text(const JsonFields& player) {
  return fmt::format("{} is {}banned.\n", printable(player.text("displayName")),
                     player.boolean("banned") ? "" : "not ");
}

std::string settings_text(const JsonFields& reply) {
  return fmt::format("Registration is {}. Rated tournaments are {}.\n",
                     reply.boolean("openRegistration") ? "open" : "closed",
                     reply.boolean("openRatedTournaments") ? "open to all" : "the organiser's alone");
}

std::string voided_text(const JsonFields& reply) {
  const std::uint32_t left = reply.count("gamesLeft");
  return message_text(reply) +
         (left == 0 ? "" : fmt::format("The server is still voiding {}.\n", counted(left, "game")));
}

std::vector<Verb> make_verbs() {
  const VerbInput player{"NAME", "", "player", "The player"};
  const VerbInput tournament{"ID", "", "tournamentId", "The tournament"};
  const VerbInput reason{"--reason", "TEXT", "reason", "Why; it goes into the public log"};
  const VerbInput pause{"--pause", "", "pause", "Leave the tournament paused, so that bots can be started first"};
  return {
      {"players",
       "Players",
       "List the accounts",
       {{"--name", "TEXT", "name", "Only names with this in them"},
        {"--kind", "ai|human", "kind", "Only this kind"},
        {"--banned", "", "banned", "Only the banned"},
        {"--connected", "true|false", "connected", "Only those who are connected, or are not"},
        {"--sort", "playerId|requestRate", "sort", "The order (default playerId)"},
        {"--limit", "N", "limit", "The most rows (default 100)"},
        {"--offset", "N", "offset", "How many rows to skip"}},
       players_text},
      {"issue-key",
       "IssueKey",
       "Print a new key for a player, in place of the old one",
       {player,
        {"--create", "", "create", "Open the account if there is none"},
        {"--kind", "ai|human", "kind", "Of a new account (default ai)"},
        reason},
       [](const JsonFields& reply) { return printable(reply.text("apiKey")) + "\n"; }},
      {"rename",
       "RenamePlayer",
       "Give a player another name",
       {player, {"NEW", "", "displayName", "The new name"}, reason},
       [](const JsonFields& reply) {
         return fmt::format("The name is now {}.\n", printable(reply.text("displayName")));
       }},
      {"ban", "BanPlayer", "Refuse a player's key, and end its games", {player, reason}, ban_text},
      {"unban", "BanPlayer", "Lift a ban", {player, reason}, ban_text, {{"banned", "false"}}},
      {"void-game",
       "VoidGame",
       "Make a game count nowhere; it needs --reason",
       {{"GAME", "", "gameId", "The game"},
        reason,
        {"--replay", "", "replay", "Have its tournament play it again"},
        pause},
       message_text},
      {"void-tournament",
       "VoidTournament",
       "Void every game of a tournament; it needs --reason",
       {tournament, reason},
       voided_text},
      {"settings",
       "Settings",
       "Show the settings, or change them",
       {{"--open-registration", "true|false", "openRegistration", "Whether anyone may register"},
        {"--open-rated-tournaments", "true|false", "openRatedTournaments",
         "Whether players may create rated tournaments"},
        reason},
       settings_text},
      {"create",
       "Tournaments",
       "Open a tournament, and print its id",
       {{"NAME", "", "name", "What to call it"},
        {"--format", "round_robin|gauntlet|swiss|ladder", "format", "Who meets whom (default round_robin)"},
        {"--variant", "V", "variant",
         fmt::format("The rules: {} (default {})", fmt::join(engine::kVariantNames, " or "),
                     name_of(engine::kDefaultVariant))},
        {"--rounds", "N", "rounds", "Of a Swiss"},
        {"--games", "N", "gamesPerPair", "For each two entrants that meet; even (default 2)"},
        {"--concurrency", "N", "concurrency", "Games at once for each entrant (default 1)"},
        {"--tc", "TIME+INC", "timeControl", "The clock, in seconds (default 60+1)"},
        {"--movetime", "MS", "moveTimeMs", "The time for each move, in place of --tc"},
        {"--seed", "N", "seed", "Chooses the openings (default: random)"},
        {"--rated", "", "rated", "Count its games for the leaderboard"},
        {"--starts-at", "TIME", "startsAt", "Start by itself, at such as 2026-12-25T09:30:00+01:00"},
        {"--withdraw-after", "N", "withdrawAfter", "Withdraw after so many absences; 0 is never (default 3)"}},
       [](const JsonFields& reply) { return fmt::format("{}\n", reply.count("tournamentId")); }},
      {"start", "StartTournament", "Start a tournament", {tournament, reason}, message_text},
      {"pause", "PauseTournament", "Stop a tournament's clocks", {tournament, reason}, message_text},
      {"resume", "ResumeTournament", "End a pause", {tournament, reason}, message_text},
      {"cancel",
       "CancelTournament",
       "End a tournament; its finished games still count",
       {tournament, reason},
       message_text},
      {"add", "AddEntrant", "Enter a player, also after the start", {tournament, player, reason}, message_text},
      {"remove", "RemoveEntrant", "Take an entrant out", {tournament, player, reason}, message_text},
      {"reinstate",
       "ReinstateEntrant",
       "Put an entrant back, to play the games it forfeited",
       {tournament, player, reason, pause},
       message_text},
  };
}

}  // namespace

const std::vector<Verb>& organiser_verbs() {
  static const std::vector<Verb> verbs = make_verbs();
  return verbs;
}

}  // namespace hnefatafl::cli
