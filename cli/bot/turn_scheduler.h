#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "cli/bot/bot_engine.h"

namespace hnefatafl::cli {

/// Shares a few engine processes among many games whose clocks all run: earliest deadline first.
///
/// A search that overstays its share gives up its place to a spare thread, so a hung engine holds up only its own game.
class TurnScheduler {
 public:
  /// `play` is called on the scheduler's threads, `processes` at a time but for those that are overdue.
  TurnScheduler(int processes, std::function<void(const BotTurn&, const TimeShare&)> play);

  /// `games` is how many are under way in all.
  void add(const std::vector<BotTurn>& turns, std::size_t games);

 private:
  using Clock = std::chrono::steady_clock;

  void work(const std::stop_token& stop);
  bool has_free_place() const;

  std::size_t processes_;
  std::function<void(const BotTurn&, const TimeShare&)> play_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::multimap<Clock::time_point, BotTurn> waiting_;  ///< By when each one's flag falls.
  std::multiset<Clock::time_point> overdue_at_;        ///< Of the searches under way.
  std::size_t games_ = 1;
  std::vector<std::jthread> threads_;
};

}  // namespace hnefatafl::cli
