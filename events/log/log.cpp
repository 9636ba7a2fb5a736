#include "events/log/log.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "events/archive/archive.h"
#include "events/support/random.h"

namespace hnefatafl::events {
namespace {

// These bound how long a follower that is far behind holds the lock.
constexpr std::size_t kBatchSize = 256;
constexpr Seq kLongestScan = 8192;

}  // namespace

std::string new_log_id() { return random_hex(16); }

Log::Log(Commit commit, std::string id, SnapshotPtr snapshot, const Archive* archive)
    : commit_(commit),
      id_(std::move(id)),
      archive_(archive),
      tail_(std::move(snapshot)),
      base_(tail_.base()),
      committed_(tail_.base()),
      suspended_(is_replica()) {
  assert(archive != nullptr || base_ == 0);
}

Seq Log::head(Head head) const {
  const std::scoped_lock lock(mutex_);
  return head_locked(head);
}

SnapshotPtr Log::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return tail_.snapshot();
}

bool Log::is_archived(GameId game) const {
  const std::scoped_lock lock(mutex_);
  return tail_.snapshot()->has_settled(game);
}

bool Log::advance_to(const SnapshotPtr& snapshot) {
  const SnapshotPtr previous = this->snapshot();  // So that it is freed outside the lock.
  std::unique_lock lock(mutex_);
  assert(archive_ != nullptr && snapshot->seq() >= base_ && snapshot->seq() <= committed_);
  Watches behind;
  std::ranges::copy_if(watches_, std::back_inserter(behind),
                       [&](const auto& watch) { return watch->cursor < snapshot->seq(); });
  if (behind.empty()) {
    tail_.advance_to(snapshot);
    base_ = tail_.base();
  }
  lock.unlock();
  for (const auto& watch : behind) watch->wake();
  return behind.empty();
}

std::optional<Seq> Log::append(Mark seen, std::span<const Event> events, Instant time, Waking waking) {
  assert(!events.empty());
  std::unique_lock lock(mutex_);
  if (suspended_ || seen.epoch != epoch_) return std::nullopt;
  tail_.check(events);
  if (tail_.head_of(stream_of(events.front())) > seen.seq) return std::nullopt;

  for (const Event& event : events) {
    tail_.push_back(event, time);
    unannounced_.add(event.index());
  }
  const Seq last = tail_.last();
  if (commits_on_append()) committed_ = last;
  if (waking == Waking::at_once) announce(std::move(lock));
  return last;
}

void Log::wake_followers() { announce(std::unique_lock(mutex_)); }

void Log::restore(const Recorded& recorded) {
  const std::scoped_lock lock(mutex_);
  tail_.check({&recorded.event, 1});
  tail_.push_back(recorded.event, recorded.time);
  unannounced_.add(recorded.event.index());
  if (commits_on_append()) committed_ = tail_.last();
}

bool Log::read(Seq after, Seq up_to, const EventVisitor& visit, Reach reach) const {
  std::unique_lock lock(mutex_);
  // The base may move on while the lock is released.
  while (after < std::min(up_to, tail_.base())) {
    if (reach == Reach::memory) return false;
    const Seq end = std::min(up_to, tail_.base());
    lock.unlock();
    archive_->read(std::exchange(after, end), end, visit);
    lock.lock();
  }
  while (after < std::min(up_to, tail_.last())) visit(tail_.events().at(++after));
  return true;
}

bool Log::replay(GameId game, Seq after, Seq up_to, const EventVisitor& visit, Reach reach) const {
  std::unique_lock lock(mutex_);
  if (reach == Reach::memory && needs_archive(game, after, up_to)) return false;
  tail_.replay(game, replay_archived(game, after, up_to, visit, lock), up_to, visit);
  return true;
}

void Log::follow(GameId game, Mark& seen, const EventVisitor& visit) const {
  std::unique_lock lock(mutex_);
  const auto end = [&] { return seen.epoch == epoch_ ? kEndOfLog : epoch_ends_[seen.epoch]; };
  seen.seq = replay_archived(game, seen.seq, end(), visit, lock);
  seen.seq = tail_.replay(game, seen.seq, end(), visit);
  if (seen.epoch != epoch_) seen.seq = kEndOfLog;
}

void Log::commit(Seq seq) {
  std::unique_lock lock(mutex_);
  assert(seq <= tail_.last());
  committed_ = std::clamp(seq, committed_, tail_.last());
  const Watches due = disarm(
      [](const Watch& watch) { return watch.head == Head::committed && watch.armed_for->overlaps(EventTypes::all()); });
  lock.unlock();
  for (const auto& watch : due) watch->wake();
}

void Log::suspend() {
  std::unique_lock lock(mutex_);
  tail_.drop_after(committed_);
  begin_epoch(true, std::move(lock));
}

void Log::resume() {
  std::unique_lock lock(mutex_);
  assert(suspended_);
  begin_epoch(false, std::move(lock));
}

bool Log::is_writable(Epoch epoch) const {
  const std::scoped_lock lock(mutex_);
  return epoch == epoch_ && !suspended_;
}

bool Log::was_dropped(Mark mark) const {
  if (mark.epoch == epoch_) return false;
  const std::scoped_lock lock(mutex_);
  return mark.seq > epoch_ends_[mark.epoch];
}

std::map<std::string_view, Seq> Log::lags() const {
  std::map<std::string_view, Seq> lags;
  const std::scoped_lock lock(mutex_);
  // A follower that is being replaced comes before its successor.
  for (const auto& watch : watches_) {
    const Seq head = head_locked(watch->head);
    if (!watch->name.empty()) lags[watch->name] = watch->armed_for ? 0 : head - std::min(head, watch->cursor);
  }
  return lags;
}

bool Log::pull(EventTypes types, EventTypes waking, Watch& watch, std::vector<Recorded>& batch) const {
  const std::scoped_lock lock(mutex_);
  Seq& cursor = watch.cursor;
  const bool is_over = watch.head == Head::appended && watch.epoch != epoch_;
  const Seq head = is_over ? epoch_ends_[watch.epoch] : head_locked(watch.head);
  for (Seq scanned = 0; cursor < head && scanned < kLongestScan && batch.size() < kBatchSize; ++scanned) {
    if (types.contains(tail_.events().type_at(++cursor))) batch.push_back(tail_.events().at(cursor));
  }
  if (cursor < head) return true;
  if (is_over) {
    cursor = kEndOfLog;
  } else {
    watch.armed_for = waking;
  }
  return false;
}

void Log::arm_at_head(EventTypes waking, Watch& watch) const {
  const std::scoped_lock lock(mutex_);
  watch.armed_for = waking;
  watch.cursor = head_locked(watch.head);
}

void Log::add_watch(std::shared_ptr<Watch> watch) {
  const std::scoped_lock lock(mutex_);
  watch->cursor = tail_.base();
  watches_.push_back(std::move(watch));
}

void Log::remove_watch(const std::shared_ptr<Watch>& watch) {
  const std::scoped_lock lock(mutex_);
  std::erase(watches_, watch);
}

bool Log::needs_archive(GameId game, Seq after, Seq up_to) const {
  return after < std::min(up_to, tail_.base()) && tail_.snapshot()->has_settled(game);
}

/// Gives the seq from which the tail has the rest. The lock is released meanwhile.
Seq Log::replay_archived(GameId game, Seq after, Seq up_to, const EventVisitor& visit,
                         std::unique_lock<std::mutex>& lock) const {
  while (needs_archive(game, after, up_to)) {
    const Seq end = std::min(up_to, tail_.base());
    lock.unlock();
    archive_->replay(game, std::exchange(after, end), end, visit);
    lock.lock();
  }
  return after;
}

Log::Watches Log::disarm(const std::function<bool(const Watch&)>& is_due) {
  Watches due;
  for (const auto& watch : watches_) {
    if (!watch->armed_for || !is_due(*watch)) continue;
    watch->armed_for.reset();
    due.push_back(watch);
  }
  return due;
}

void Log::announce(std::unique_lock<std::mutex> lock) {
  const EventTypes news = std::exchange(unannounced_, EventTypes::none());
  const Watches due = disarm(
      [&](const Watch& watch) { return head_locked(watch.head) == tail_.last() && watch.armed_for->overlaps(news); });
  lock.unlock();
  for (const auto& watch : due) watch->wake();
}

void Log::begin_epoch(bool suspended, std::unique_lock<std::mutex> lock) {
  suspended_ = suspended;
  epoch_ends_.push_back(committed_);
  ++epoch_;
  const Watches all = watches_;
  lock.unlock();
  for (const auto& watch : all) watch->wake();
}

}  // namespace hnefatafl::events
