#pragma once

#include <future>
#include <map>
#include <mutex>

#include "actors/runner/bologna_bot.h"

namespace hnefatafl::cli {

/// A Bologna bot's processes, one for each game that is under way. Thread-safe.
class BolognaGames {
 public:
  /// In any further game, each move has a process of its own.
  static constexpr std::size_t kMostKept = 64;

  BolognaGames(actors::EngineSetup setup, engine::Millis move_time, const actors::Latch& interrupt)
      : setup_(std::move(setup)), move_time_(move_time), interrupt_(interrupt) {}

  /// A legal move, from that game's process. One is started if there is none, as after an `EngineFailure`.
  engine::uci::Answer think(std::uint32_t id, const engine::Line& game, engine::Millis limit);

  /// Tells the game's process the result, if that is known, and leaves it to end on another thread.
  void end(std::uint32_t id, std::optional<engine::Status> result);

 private:
  struct Seat {
    std::unique_ptr<actors::BolognaBot> bot;  ///< None while it thinks.
    engine::Line game;
  };

  actors::EngineSetup setup_;
  engine::Millis move_time_;
  const actors::Latch& interrupt_;
  std::mutex mutex_;
  std::map<std::uint32_t, Seat> seats_;
  std::vector<std::future<void>> leaving_;
};

}  // namespace hnefatafl::cli
