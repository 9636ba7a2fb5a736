// A bot in the queue.

#include "cli/bot/bot.h"
#include "cli/bot/bot_engine.h"
#include "cli/support/output.h"
#include "events/formats/json_writer.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

/// The game's id. An earlier run's game that is still active comes first.
std::string find_game(const BotOptions& options, RetryingClient& server) {
  const std::string request = events::json_object([&](events::JsonWriter& json) {
    json.field("wantSide", events::kWantSideNames.at(static_cast<std::size_t>(options.side)));
    json.field("level", options.level);
  });
  for (bool is_queued = false; !server.foreground().ending().is_raised();) {
    try {
      if (!is_queued) server.post("Queue", request);
    } catch (const Refused& refusal) {
      if (refusal.code != "already_playing") throw;
    }
    const JsonText status = server.get("QueueStatus", {kShortWait});
    if (status.fields().boolean("matched")) return std::to_string(status.fields().count("gameId"));
    is_queued = status.fields().boolean("queued");
  }
  server.post("LeaveQueue");
  throw Stopped();
}

void play_game(const std::string& id, RetryingClient& server, BotEngine& bot_engine) {
  while (!server.foreground().ending().is_raised()) {
    const JsonText reply = server.get("Game", {{"gameId", id}, kShortWait});
    const events::JsonFields game = reply.fields();
    if (game.boolean("isYourTurn")) bot_engine.play(BotTurn(game, game.count("totalMoves")), server);
    if (!game.has("endReason")) continue;
    write_out(events::printable(fmt::format("game {}: {} against {}, {} by {}", id, game.text("yourSide"),
                                            game.text("opponentName"), game.text("status"), game.text("endReason"))) +
              "\n");
    return flush_out();
  }
  throw Stopped();
}

}  // namespace

void play_in_queue(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine,
                   std::uint32_t& games_played) {
  for (; games_played != options.games; ++games_played) play_game(find_game(options, server), server, bot_engine);
}

}  // namespace hnefatafl::cli
