#pragma once

#include "cli/bot/bot.h"

namespace hnefatafl::cli {

/// A bot's place in the queue, from one game to the next.
class QueuePlace {
 public:
  QueuePlace(const BotOptions& options, RetryingClient& server) : options_(options), server_(server) {}

  bool is_out() const { return state_ == State::out; }

  /// Joins if it is out, and keeps its entry alive. Gives the game once, when it is matched. An earlier run's game that
  /// is still active comes first.
  std::optional<std::uint32_t> poll();

  void note_game_over() { state_ = State::out; }
  void leave();

 private:
  enum class State { out, waiting, playing };

  const BotOptions& options_;
  RetryingClient& server_;
  State state_ = State::out;
};

}  // namespace hnefatafl::cli
