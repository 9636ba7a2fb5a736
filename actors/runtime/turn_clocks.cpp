#include "actors/runtime/turn_clocks.h"

#include <algorithm>
#include <utility>

namespace hnefatafl::actors {

TurnClocks::TurnClocks(events::Log& log, const Clock& clock)
    : log_(log), clock_(clock), epoch_(log.epoch()), follower_(log, events::Head::committed, [this] {
        const std::scoped_lock lock(mutex_);
        follow_epoch();
        catch_up();
      }) {
  const std::scoped_lock lock(mutex_);
  follower_.snapshot()->replay_games([this](const events::Recorded& recorded) { note(recorded); });
  catch_up();
}

void TurnClocks::start() {
  const std::scoped_lock lock(mutex_);
  has_started_ = true;
  if (log_.is_writable(epoch_)) running_since_ = clock_.now();
}

events::Millis TurnClocks::thinking_time(events::GameId game, events::Seq turn, events::Instant now) {
  const std::scoped_lock lock(mutex_);
  follow_epoch();
  if (turn > follower_.cursor()) catch_up();
  const auto start = starts_.find(game);
  if (!running_since_ || turn > follower_.cursor() || start == starts_.end()) return {};
  if (const auto held = held_.find(game); held != held_.end() && held->second == turn) return {};
  return std::max(now - std::max(start->second.time, *running_since_), events::Millis{0});
}

void TurnClocks::hold(events::GameId game, events::Mark turn) {
  const std::scoped_lock lock(mutex_);
  follow_epoch();
  if (turn.epoch == epoch_) held_[game] = std::max(held_[game], turn.seq);
}

void TurnClocks::release(events::GameId game, events::Mark turn) {
  const std::scoped_lock lock(mutex_);
  follow_epoch();
  const auto held = held_.find(game);
  if (turn.epoch != epoch_ || held == held_.end() || held->second != turn.seq) return;
  held_.erase(held);
  catch_up();
  // A turn that is not committed yet will start when it is.
  const auto start = starts_.find(game);
  if (start != starts_.end() && start->second.turn <= turn.seq && turn.seq <= follower_.cursor())
    start->second = {turn.seq, clock_.now()};
}

void TurnClocks::catch_up() {
  using namespace events;
  const auto visit = [this](const Recorded& recorded) { note(recorded); };
  // With no game to time, moves are skipped: those of a stored log, and those that game runners report.
  if (starts_.empty()) follower_.catch_up(EventTypes::of<GameStarted, GameEnded>(), visit);
  if (!starts_.empty()) follower_.catch_up(EventTypes::of<GameStarted, MovePlayed, GameEnded>(), visit);
}

void TurnClocks::note(const events::Recorded& recorded) {
  const auto commit = [&] { return TurnStart{recorded.seq, log_.commits_on_append() ? recorded.time : clock_.now()}; };
  on_event(
      recorded.event,
      [&](const events::GameStarted& started) {
        if (!started.is_on_runner()) starts_[started.game] = commit();
      },
      [&](const events::MovePlayed& played) {
        if (const auto start = starts_.find(played.game); start != starts_.end()) start->second = commit();
      },
      [&](const events::GameEnded& ended) { starts_.erase(ended.game); });
}

// Every call checks the epoch, since an actor of the new one may ask before the log has woken this follower.
void TurnClocks::follow_epoch() {
  const events::Epoch epoch = log_.epoch();
  if (std::exchange(epoch_, epoch) == epoch) return;
  held_.clear();
  running_since_ = has_started_ && log_.is_writable(epoch) ? std::optional(clock_.now()) : std::nullopt;
}

}  // namespace hnefatafl::actors
