// A bot in the queue.

#include "cli/bot/bot.h"
#include "cli/bot/bot_engine.h"
#include "cli/support/output.h"
#include "events/formats/json_writer.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

/// The game's id, unless the bot is asked to stop first. An earlier run's game that is still active comes first.
std::optional<std::uint32_t> find_game(const BotOptions& options, RetryingClient& server) {
  const std::string request = events::json_object([&](events::JsonWriter& json) {
    json.field("wantSide", events::kWantSideNames.at(static_cast<std::size_t>(options.side)));
    json.field("level", options.level);
  });
  for (bool is_queued = false; !server.foreground().is_winding_down();) {
    try {
      if (!is_queued) server.post("Queue", request);
    } catch (const Refused& refusal) {
      if (refusal.code != "already_playing") throw;
    }
    const JsonText status = server.get("QueueStatus", {kShortWait});
    if (status.fields().boolean("matched")) return status.fields().count("gameId");
    is_queued = status.fields().boolean("queued");
  }
  const JsonText left = server.post("LeaveQueue");
  return left.fields().has("activeGameId") ? std::optional(left.fields().count("activeGameId")) : std::nullopt;
}

void send_move(const BotMove& move, RetryingClient& server) {
  try {
    server.post("Move", events::json_object([&](events::JsonWriter& json) { move.write(json); }));
  } catch (const Refused& refusal) {
    if (!is_too_late(refusal.code)) throw;
  }
}

void play_game(const std::string& id, RetryingClient& server, BotEngine& bot_engine) {
  while (!server.foreground().ending().is_raised()) {
    const JsonText reply = server.get("Game", {{"gameId", id}, kShortWait});
    const events::JsonFields game = reply.fields();
    if (game.boolean("isYourTurn")) {
      if (const auto move = bot_engine.choose(BotTurn(game, game.count("totalMoves")), server))
        send_move(*move, server);
    }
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
  Foreground& foreground = server.foreground();
  foreground.wind_down_on_first_interrupt();
  for (; games_played != options.games && !foreground.is_winding_down(); ++games_played) {
    if (games_played > 0) bot_engine.prepare_for_game();
    const auto game = find_game(options, server);
    try {
      if (game) play_game(std::to_string(*game), server, bot_engine);
    } catch (const Stopped&) {
      foreground.tell(fmt::format("Left with the clock running: game {}. The same command plays on.", game.value()));
    }
  }
}

}  // namespace hnefatafl::cli
