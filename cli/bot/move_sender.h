#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "cli/bot/bot.h"
#include "cli/bot/bot_engine.h"

namespace hnefatafl::cli {

/// Sends moves in batches from a thread of its own, so that no engine waits for the network. A fault ends the command.
class MoveSender {
 public:
  MoveSender(const BotOptions& options, RetryingClient& server);

  void send(BotMove move);

 private:
  void work(const std::stop_token& stop);
  void post(const std::vector<BotMove>& moves);

  const BotOptions& options_;
  RetryingClient& server_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::vector<BotMove> unsent_;
  std::jthread thread_;
};

}  // namespace hnefatafl::cli
