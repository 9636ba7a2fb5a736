#include "cli/bot/turn_scheduler.h"

#include <algorithm>

namespace hnefatafl::cli {
namespace {

using namespace std::chrono_literals;

/// How many searches can be overdue at once and still hold up nobody.
constexpr int kSpareThreads = 4;

/// No search is overdue sooner, since a spare must start a process of its own.
constexpr engine::Millis kShortestPatience = 100ms;

}  // namespace

TurnScheduler::TurnScheduler(int processes, std::function<void(const BotTurn&, const TimeShare&)> play)
    : processes_(static_cast<std::size_t>(processes)), play_(std::move(play)) {
  for (int i = 0; i < processes + kSpareThreads; ++i)
    threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void TurnScheduler::add(const std::vector<BotTurn>& turns, std::size_t games) {
  const std::scoped_lock lock(mutex_);
  games_ = std::max<std::size_t>(games, 1);
  for (const BotTurn& turn : turns) waiting_.emplace(turn.deadline(), turn);
  if (!turns.empty()) changed_.notify_all();
}

bool TurnScheduler::has_free_place() const {
  return std::cmp_less(std::distance(overdue_at_.upper_bound(Clock::now()), overdue_at_.end()), processes_);
}

void TurnScheduler::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    // A thread whose search ends takes the next turn itself, so the others need only watch for one that is overdue.
    if (!has_free_place()) {
      const auto next = overdue_at_.upper_bound(Clock::now());
      const Clock::time_point soon = Clock::now() + kShortestPatience;
      // A copy, since the entry may be erased during the wait.
      const Clock::time_point until = next == overdue_at_.end() ? soon : std::min(*next, soon);
      changed_.wait_until(lock, stop, until, [] { return false; });
      continue;
    }
    const BotTurn turn = waiting_.extract(waiting_.begin()).mapped();
    // Any of the games may be waiting by the time this search ends, so each process's time is split among all of its
    // own.
    const TimeShare share{static_cast<int>((games_ + processes_ - 1) / processes_)};
    const auto mine = overdue_at_.insert(Clock::now() + std::max(share.of(turn.time_left_now()), kShortestPatience));
    lock.unlock();
    play_(turn, share);
    lock.lock();
    overdue_at_.erase(mine);
  }
}

}  // namespace hnefatafl::cli
