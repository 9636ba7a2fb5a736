// A bot in a tournament: one thread long-polls for turns, a scheduler has them played, and a sender posts the moves.

#include <fmt/format.h>

#include "cli/bot/bot.h"
#include "cli/bot/move_sender.h"
#include "cli/bot/turn_scheduler.h"
#include "cli/support/output.h"
#include "events/support/unicode.h"
#include "http/limits.h"

namespace hnefatafl::cli {
namespace {

using GameNumbers = std::set<std::uint32_t>;

// From the list, which costs the server far less than the standings.
bool is_over(std::uint32_t id, RetryingClient& server) {
  const JsonText list = server.get("Tournaments", {{"before", std::to_string(id + 1)}, {"limit", "1"}});
  const auto rows = list.fields().objects("tournaments");
  return !rows.empty() && (rows[0].text("status") == "finished" || rows[0].text("status") == "cancelled");
}

JsonText standings_in(const BotOptions& options, RetryingClient& server) {
  return server.get("Tournament", {{"tournamentId", std::to_string(options.tournament.value())}, {"limit", "1"}});
}

/// The organiser may have changed it.
std::string current_name(RetryingClient& server) { return std::string(server.get("Me").fields().text("displayName")); }

void print_result(const BotOptions& options, RetryingClient& server) {
  const std::string name = current_name(server);
  const JsonText reply = standings_in(options, server);
  const auto standings = reply.fields().objects("standings");
  for (const events::JsonFields& row : standings) {
    if (row.text("displayName") != name) continue;
    write_out(fmt::format("tournament {} is {}: rank {} of {}, +{} ={} -{}{}\n", *options.tournament,
                          events::printable(reply.fields().text("status")), row.count("rank"), standings.size(),
                          row.count("wins"), row.count("draws"), row.count("losses"),
                          row.boolean("withdrawn") ? ", withdrawn" : ""));
  }
}

GameNumbers active_games(const BotOptions& options, RetryingClient& server) {
  const std::string name = current_name(server);
  GameNumbers games;
  for (std::size_t asked = 0; games.size() == asked; asked += http::kLargestPage) {
    const JsonText page = server.get("Games", {{"tournamentId", std::to_string(options.tournament.value())},
                                               {"player", name},
                                               {"status", "active"},
                                               {"limit", std::to_string(http::kLargestPage)},
                                               {"before", games.empty() ? "" : std::to_string(*games.begin())}});
    for (const events::JsonFields& game : page.fields().objects("games")) games.insert(game.count("gameId"));
  }
  return games;
}

/// Says whether the tournament is over. If not, the bot has been asked to stop.
bool play_turns(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine, std::uint32_t most_games) {
  const std::uint32_t id = options.tournament.value();
  const Foreground& foreground = server.foreground();
  MoveSender sender(server);
  TurnScheduler scheduler(options.concurrency, most_games, [&](const BotTurn& turn, const TimeShare& share) {
    server.end_on_fault([&] {
      if (auto move = bot_engine.choose(turn, server, share)) sender.send(*std::move(move));
    });
  });
  std::optional<std::uint32_t> last_to_finish;
  for (events::Seq after = 0; !foreground.ending().is_raised();) {
    if (foreground.is_winding_down()) {
      const GameNumbers active = active_games(options, server);
      if (active.empty() || (last_to_finish && *active.begin() > *last_to_finish)) break;
      last_to_finish = last_to_finish.value_or(*active.rbegin());
    }
    const JsonText reply = server.get("Turns", {{"after", std::to_string(after)}, {"legalMoves", "false"}, kShortWait});
    after = reply.fields().seq("next");
    std::vector<BotTurn> turns;
    for (const events::JsonFields& turn : reply.fields().objects("turns")) {
      if (turn.has("tournamentId") && turn.count("tournamentId") == id &&
          (!last_to_finish || turn.count("gameId") <= *last_to_finish))
        turns.emplace_back(turn, turn.count("ply"));
    }
    scheduler.add(turns);
    if (turns.empty() && is_over(id, server)) return true;
  }
  return is_over(id, server);
}

}  // namespace

void play_in_tournament(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine) {
  const std::uint32_t id = options.tournament.value();
  Foreground& foreground = server.foreground();
  server.post("JoinTournament", fmt::format(R"({{"tournamentId":{}}})", id));
  const std::uint32_t most_games = standings_in(options, server).fields().count("concurrency");
  foreground.wind_down_on_first_interrupt();
  foreground.tell(fmt::format("{} is in tournament {}.", options.name, id));
  try {
    if (play_turns(options, server, bot_engine, most_games)) return print_result(options, server);
    if (const GameNumbers left = active_games(options, server); !left.empty())
      foreground.tell(fmt::format("Left with the clock running: {} {}.", left.size() == 1 ? "game" : "games",
                                  fmt::join(left, ", ")));
  } catch (const Stopped&) {
    foreground.tell("The server cannot be asked which games are left with the clock running.");
  }
  foreground.tell(fmt::format("{} is still in tournament {}. The same command plays on.", options.name, id));
}

}  // namespace hnefatafl::cli
