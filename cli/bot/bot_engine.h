#pragma once

#include <chrono>

#include "actors/runner/engine_pool.h"
#include "cli/bot/bologna_games.h"
#include "cli/bot/bot.h"
#include "events/formats/json_writer.h"

namespace hnefatafl::cli {

/// A game that waits for the bot's move.
struct BotTurn {
  /// From a Game reply, or an item of Turns.
  BotTurn(const events::JsonFields& fields, std::uint32_t plies_played);

  engine::Side side() const { return line.position().side_to_move; }

  /// When the move must be sent.
  std::chrono::steady_clock::time_point deadline() const;
  engine::Millis time_left_now() const;

  std::uint32_t game;
  std::uint32_t ply;
  engine::Line line;  ///< It has the game's moves only in a variant where they matter.
  engine::BySide<engine::Millis> time_left;
  std::optional<engine::Millis> increment;
  bool is_in_tournament;
  std::chrono::steady_clock::time_point seen = std::chrono::steady_clock::now();
};

/// One game's part of an engine process that serves several, whose clocks all run meanwhile.
struct TimeShare {
  int games = 1;

  engine::Millis of(engine::Millis time) const { return time / games; }
};

struct BotMove {
  std::uint32_t game = 0;
  std::uint32_t ply = 0;
  engine::uci::Answer answer;

  /// The members of a Move request.
  void write(events::JsonWriter& json) const;
};

/// Whether a move was refused only because its game has gone on without it.
inline bool is_too_late(std::string_view code) { return code == "game_over" || code == "stale_ply"; }

/// A bot's engine, in as many processes as there are threads that use it at once.
class BotEngine {
 public:
  /// Starts that many processes, so that no clock runs for it. Throws if the engine does not start, or lacks the
  /// variant.
  BotEngine(const BotOptions& options, Foreground& foreground);

  const std::string& id_name() const { return identity_.id_name; }

  /// Sends `ucinewgame`. That can be slow, so it is for when no clock runs.
  void prepare_for_game();

  void end_game(std::uint32_t game, std::optional<engine::Status> result);

  /// There is none if the time ran out, or the engine failed twice and the game has been resigned.
  std::optional<BotMove> choose(const BotTurn& turn, RetryingClient& server, TimeShare share = {});

 private:
  engine::GoLimits go_limits_for(const BotTurn& turn, TimeShare share) const;
  engine::uci::Answer think(const BotTurn& turn, TimeShare share);

  std::string name_;
  actors::EngineIdentity identity_;
  std::optional<int> level_;
  engine::GoLimits limits_;
  engine::Variant variant_;
  Foreground& foreground_;
  actors::EnginePool engine_pool_;
  std::optional<BolognaGames> bologna_games_;
};

}  // namespace hnefatafl::cli
