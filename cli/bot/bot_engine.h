#pragma once

#include <chrono>

#include "actors/runner/engine_pool.h"
#include "cli/bot/retrying_client.h"

namespace hnefatafl::cli {

/// A game that waits for the bot's move.
struct BotTurn {
  /// From a Game reply, or an item of Turns.
  BotTurn(const events::JsonFields& fields, std::uint32_t plies_played);

  std::uint32_t game;
  std::uint32_t ply;
  engine::Position position;
  engine::BySide<engine::Millis> time_left;
  std::optional<engine::Millis> increment;
  bool is_in_tournament;
  std::chrono::steady_clock::time_point seen = std::chrono::steady_clock::now();
};

/// A bot's engine, in as many processes as there are threads that use it at once.
class BotEngine {
 public:
  /// Throws if the engine does not start.
  BotEngine(const actors::NamedEngine& named, const engine::GoLimits& limits, Foreground& foreground);

  /// Sends the engine's move, or resigns if the engine fails twice. With a time for each move, it uses at most
  /// 1/`shares` of it, since the clocks of the turns queued behind this one are running too.
  void play(const BotTurn& turn, RetryingClient& server, int shares = 1);

 private:
  engine::GoLimits go_limits_for(const BotTurn& turn, int shares) const;
  engine::uci::Answer think(const BotTurn& turn, int shares);

  std::string name_;
  std::optional<int> level_;
  engine::GoLimits limits_;
  Foreground& foreground_;
  actors::EnginePool engine_pool_;
};

}  // namespace hnefatafl::cli
