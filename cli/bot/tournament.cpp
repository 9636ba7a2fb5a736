// A bot in a tournament: one thread long-polls for turns, and a thread pool plays them.

#include "actors/runtime/thread_pool.h"
#include "cli/bot/bot.h"
#include "cli/bot/bot_engine.h"
#include "cli/support/output.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

// From the list, which costs the server far less than the standings.
bool is_over(std::uint32_t id, RetryingClient& server) {
  const JsonText list = server.get("Tournaments", {{"before", std::to_string(id + 1)}, {"limit", "1"}});
  const auto rows = list.fields().objects("tournaments");
  return !rows.empty() && (rows[0].text("status") == "finished" || rows[0].text("status") == "cancelled");
}

void print_result(const BotOptions& options, RetryingClient& server) {
  const JsonText reply =
      server.get("Tournament", {{"tournamentId", std::to_string(*options.tournament)}, {"limit", "1"}});
  const auto standings = reply.fields().objects("standings");
  for (const events::JsonFields& row : standings) {
    if (events::name_key(row.text("displayName")) != events::name_key(options.name)) continue;
    write_out(fmt::format("tournament {} is {}: rank {} of {}, +{} ={} -{}{}\n", *options.tournament,
                          events::printable(reply.fields().text("status")), row.count("rank"), standings.size(),
                          row.count("wins"), row.count("draws"), row.count("losses"),
                          row.boolean("withdrawn") ? ", withdrawn" : ""));
  }
}

void play_or_end(const BotTurn& turn, int shares, RetryingClient& server, BotEngine& bot_engine) {
  try {
    bot_engine.play(turn, server, shares);
  } catch (const Refused& refusal) {
    // The polling thread gets `unauthorized` too, and signs in again.
    if (refusal.code != "unauthorized") server.foreground().end(refusal.what());
  } catch (const std::exception& error) {
    server.foreground().end(error.what());
  }
}

}  // namespace

void play_in_tournament(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine) {
  const std::uint32_t id = options.tournament.value();
  server.post("JoinTournament", fmt::format(R"({{"tournamentId":{}}})", id));
  server.foreground().tell(fmt::format("{} is in tournament {}.", options.name, id));
  std::atomic<int> waiting = 0;
  actors::ThreadPool pool(options.concurrency, actors::ThreadPool::Priority::normal);
  for (std::uint32_t after = 0; !server.foreground().ending().is_raised();) {
    const JsonText reply = server.get("Turns", {{"after", std::to_string(after)}, {"legalMoves", "false"}, kShortWait});
    after = reply.fields().count("next");
    auto turns = reply.fields().objects("turns");
    std::erase_if(turns,
                  [id](const auto& turn) { return !turn.has("tournamentId") || turn.count("tournamentId") != id; });
    waiting += static_cast<int>(turns.size());
    for (const events::JsonFields& fields : turns) {
      pool.submit(0, [&, turn = BotTurn(fields, fields.count("ply"))](const std::stop_token& /*stop*/) {
        play_or_end(turn, 1 + --waiting / options.concurrency, server, bot_engine);
      });
    }
    if (turns.empty() && is_over(id, server)) return print_result(options, server);
  }
}

}  // namespace hnefatafl::cli
