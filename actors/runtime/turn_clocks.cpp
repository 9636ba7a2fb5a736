#include "actors/runtime/turn_clocks.h"

#include <algorithm>
#include <utility>

namespace hnefatafl::actors {

TurnClocks::TurnClocks(events::Log& log, const Clock& clock, events::Millis reconnect_time)
    : log_(log),
      clock_(clock),
      reconnect_time_(reconnect_time),
      epoch_(log.epoch()),
      follower_(log, events::Head::committed, [this] {
        const std::scoped_lock lock(mutex_);
        follow_epoch();
        catch_up();
      }) {
  const std::scoped_lock lock(mutex_);
  const events::SnapshotPtr snapshot = follower_.snapshot();
  stopped_at_ = snapshot->latest_time;
  for (const events::TournamentId tournament : snapshot->paused) paused_at_[tournament] = {};
  snapshot->replay_games([this](const events::Recorded& recorded) { note(recorded, {}); });
  catch_up();
}

void TurnClocks::start() {
  const std::scoped_lock lock(mutex_);
  has_started_ = true;
  if (!log_.is_writable(epoch_)) return;
  // A player may have fetched its turn from the process before.
  for (auto& [game, turn] : turns_) turn.was_fetched.reset();
  run_again(events::GameInterrupted::Cause::restart);
}

events::TurnSoFar TurnClocks::look_at(events::GameId game, events::Seq turn, events::Instant now) {
  const std::scoped_lock lock(mutex_);
  const Turn* running = find_running(game, turn);
  return running == nullptr ? events::TurnSoFar{} : so_far(*running, now);
}

events::Millis TurnClocks::fetch(events::GameId game, events::Seq turn, events::Instant now) {
  const std::scoped_lock lock(mutex_);
  Turn* running = find_running(game, turn);
  if (running == nullptr) return {};
  if (running->seq == turn) *running = {turn, std::min(running->start, now), true, running->tournament};
  return so_far(*running, now).thinking;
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
  const auto found = turns_.find(game);
  if (found != turns_.end() && found->second.seq <= turn.seq && turn.seq <= follower_.cursor())
    found->second = {turn.seq, listening_.now(), true, found->second.tournament};
}

std::optional<events::Millis> TurnClocks::beat() {
  const events::Millis stall = listening_.beat();
  if (stall < kShortestRecordedStall) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  follow_epoch();
  if (!stopped_at_ && !turns_.empty()) interruptions_.push_back({events::GameInterrupted::Cause::stall, stall});
  return stall;
}

std::vector<events::Interruption> TurnClocks::take_interruptions(events::Epoch epoch) {
  const std::scoped_lock lock(mutex_);
  follow_epoch();
  if (epoch != epoch_ || stopped_at_) return {};
  return std::exchange(interruptions_, {});
}

std::size_t TurnClocks::active_games() {
  const std::scoped_lock lock(mutex_);
  return turns_.size();
}

TurnClocks::Turn* TurnClocks::find_running(events::GameId game, events::Seq turn) {
  follow_epoch();
  if (turn > follower_.cursor()) catch_up();
  const auto found = turns_.find(game);
  if (stopped_at_ || turn > follower_.cursor() || found == turns_.end()) return nullptr;
  const auto held = held_.find(game);
  return held != held_.end() && held->second == turn ? nullptr : &found->second;
}

events::TurnSoFar TurnClocks::so_far(const Turn& turn, events::Instant now) const {
  const auto paused = paused_at_.find(turn.tournament);
  const bool is_paused = paused != paused_at_.end();
  if (is_paused) now = std::min(now, paused->second);
  return {std::max(now - turn.start, events::Millis{0}), turn.was_fetched, is_paused};
}

void TurnClocks::resume(events::TournamentId tournament, events::Instant now) {
  if (!paused_at_.contains(tournament)) return;
  for (auto& [game, turn] : turns_) {
    if (turn.tournament == tournament) turn.start = std::max(turn.start, now - so_far(turn, now).thinking);
  }
  paused_at_.erase(tournament);
}

void TurnClocks::catch_up() {
  using namespace events;
  const auto visit = [this, now = listening_.now()](const Recorded& recorded) { note(recorded, now); };
  // With no game to time, moves are skipped: those of a stored log, and those that game runners report.
  if (turns_.empty())
    follower_.catch_up(EventTypes::of<GameStarted, GameEnded, TournamentPaused, TournamentResumed, TournamentEnded>(),
                       visit);
  if (!turns_.empty())
    follower_.catch_up(EventTypes::all_but<MoveNoted, MoveRefused, GameRated, QueueJoined, QueueLeft>(), visit);
}

void TurnClocks::note(const events::Recorded& recorded, events::Instant now) {
  if (!has_started_) stopped_at_ = std::max(*stopped_at_, recorded.time);
  const auto begin = [&](Turn& turn) {
    turn = {recorded.seq, std::max(now, reconnect_until_), false, turn.tournament};
  };
  on_event(
      recorded.event,
      [&](const events::GameStarted& started) {
        if (started.is_on_runner()) return;
        Turn& turn = turns_[started.game];
        turn.tournament = tournament_of(started.origin).value_or(events::TournamentId{});
        begin(turn);
      },
      [&](const events::MovePlayed& played) {
        if (const auto found = turns_.find(played.game); found != turns_.end()) begin(found->second);
      },
      [&](const events::GameEnded& ended) { turns_.erase(ended.game); },
      [&](const events::TournamentPaused& paused) { paused_at_.try_emplace(paused.tournament, now); },
      [&](const events::TournamentResumed& resumed) { resume(resumed.tournament, now); },
      [&](const events::TournamentEnded& ended) { resume(ended.tournament, now); });
}

// Every call checks the epoch, since an actor of the new one may ask before the log has woken this follower.
void TurnClocks::follow_epoch() {
  const events::Epoch epoch = log_.epoch();
  if (std::exchange(epoch_, epoch) == epoch) return;
  held_.clear();
  stopped_at_ = stopped_at_.value_or(clock_.now());
  if (has_started_ && log_.is_writable(epoch)) run_again(events::GameInterrupted::Cause::journal_fault);
}

void TurnClocks::run_again(events::GameInterrupted::Cause cause) {
  const events::Millis length = clock_.now() - std::exchange(stopped_at_, std::nullopt).value();
  if (turns_.empty()) return;
  interruptions_.push_back({cause, length});
  reconnect_until_ = listening_.now() + reconnect_time_;
  for (auto& [game, turn] : turns_) turn.start = reconnect_until_;
}

}  // namespace hnefatafl::actors
