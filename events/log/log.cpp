#include "events/log/log.h"

#include <algorithm>
#include <cassert>
#include <limits>
#include <stdexcept>
#include <utility>

#include "events/support/random.h"

namespace hnefatafl::events {
namespace {

constexpr Seq kMostEvents = std::numeric_limits<std::uint32_t>::max();

// These bound how long a follower that is far behind holds the lock.
constexpr std::size_t kBatchSize = 256;
constexpr Seq kLongestScan = 8192;

constexpr auto kClosesGame = EventTypes::of<GameEnded, GameRated>();

}  // namespace

std::string new_log_id() { return random_hex(16); }

Seq Log::head(Head head) const {
  const std::scoped_lock lock(mutex_);
  return head_locked(head);
}

std::optional<Seq> Log::append(Mark seen, std::span<const Event> events, Instant time, Waking waking) {
  assert(!events.empty());
  std::unique_lock lock(mutex_);
  if (suspended_ || seen.epoch != epoch_) return std::nullopt;
  const Index* index = find_index(stream_of(events.front()));
  if (index == nullptr || !are_games_known(events)) {
    throw std::invalid_argument("an event names a game that has not started");
  }
  if (store_.size() + events.size() > kMostEvents) throw std::length_error("the log is full");
  if (!index->empty() && index->back() > seen.seq) return std::nullopt;

  for (const Event& event : events) {
    store(event, time);
    unannounced_.add(event.index());
  }
  const Seq last = store_.size();
  if (commits_on_append()) committed_ = last;
  if (waking == Waking::at_once) announce(std::move(lock));
  return last;
}

void Log::wake_followers() { announce(std::unique_lock(mutex_)); }

void Log::restore(const Recorded& recorded) {
  const std::scoped_lock lock(mutex_);
  if (store_.size() == kMostEvents) throw std::length_error("the log is full");
  store(recorded.event, recorded.time);
  committed_ = store_.size();
}

void Log::read(Seq after, Seq up_to, const EventVisitor& visit) const {
  const std::scoped_lock lock(mutex_);
  for (Seq seq = after; seq < std::min(up_to, store_.size());) visit(store_.at(++seq));
}

void Log::replay(StreamId stream, Seq after, Seq up_to, const EventVisitor& visit) const {
  const std::scoped_lock lock(mutex_);
  visit_stream(stream, after, up_to, visit);
}

void Log::follow(StreamId stream, Mark& seen, const EventVisitor& visit) const {
  const std::scoped_lock lock(mutex_);
  const bool is_over = seen.epoch != epoch_;
  seen.seq = visit_stream(stream, seen.seq, is_over ? epoch_ends_[seen.epoch] : kEndOfLog, visit);
  if (is_over) seen.seq = kEndOfLog;
}

void Log::commit(Seq seq) {
  std::unique_lock lock(mutex_);
  assert(seq <= store_.size());
  committed_ = std::clamp(seq, committed_, store_.size());
  const Watches due = disarm([](const Watch& watch) { return watch.head == Head::committed; });
  lock.unlock();
  for (const auto& watch : due) watch->wake();
}

void Log::suspend() {
  std::unique_lock lock(mutex_);
  for (; store_.size() > committed_; store_.pop_back()) {
    const Event last = store_.at(store_.size()).event;
    if (const auto game = game_of(last)) games_[number_of(*game) - 1].pop_back();
    if (std::holds_alternative<GameStarted>(last)) games_.pop_back();
  }
  for (Index& topic : topics_) topic.erase(std::ranges::upper_bound(topic, committed_), topic.end());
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
    if (types.contains(store_.type_at(++cursor))) batch.push_back(store_.at(cursor));
  }
  if (cursor < head) return true;
  if (is_over) {
    cursor = kEndOfLog;
  } else {
    watch.armed_for = waking;
  }
  return false;
}

void Log::arm_at_head(Watch& watch) const {
  const std::scoped_lock lock(mutex_);
  watch.armed_for = EventTypes::all();
  watch.cursor = head_locked(watch.head);
}

void Log::add_watch(std::shared_ptr<Watch> watch) {
  const std::scoped_lock lock(mutex_);
  watches_.push_back(std::move(watch));
}

void Log::remove_watch(const std::shared_ptr<Watch>& watch) {
  const std::scoped_lock lock(mutex_);
  std::erase(watches_, watch);
}

const Log::Index* Log::find_index(StreamId stream) const {
  if (const auto* topic = std::get_if<Topic>(&stream)) return &topics_.at(static_cast<std::size_t>(*topic));
  const std::size_t number = number_of(std::get<GameId>(stream));
  return number >= 1 && number <= games_.size() ? &games_[number - 1] : nullptr;
}

bool Log::are_games_known(std::span<const Event> events) const {
  bool follows_start = false;
  return std::ranges::all_of(events, [&](const Event& event) {
    const bool ends_new_game = follows_start && std::holds_alternative<GameEnded>(event) && game_of(event) == GameId{};
    follows_start = std::holds_alternative<GameStarted>(event);
    return follows_start || ends_new_game || !game_of(event) || find_index(*game_of(event)) != nullptr;
  });
}

Seq Log::visit_stream(StreamId stream, Seq after, Seq up_to, const EventVisitor& visit) const {
  const Index* index = find_index(stream);
  if (index == nullptr || index->empty() || index->back() <= after) return after;
  // A game's actor is seldom more than one event behind.
  const bool lacks_one = index->size() > 1 && index->end()[-2] <= after;
  for (auto seq = lacks_one ? index->end() - 1 : std::ranges::upper_bound(*index, after);
       seq != index->end() && *seq <= up_to; ++seq) {
    after = *seq;
    visit(store_.at(after));
  }
  return after;
}

void Log::store(const Event& event, Instant time) {
  std::optional<GameId> game = game_of(event);
  const bool is_start = std::holds_alternative<GameStarted>(event);
  if (is_start) games_.emplace_back();
  if (is_start || game == GameId{}) {
    game = GameId{static_cast<std::uint32_t>(games_.size())};
    Event numbered = event;
    (is_start ? std::get<GameStarted>(numbered).game : std::get<GameEnded>(numbered).game) = *game;
    store_.push_back(numbered, time);
  } else {
    store_.push_back(event, time);
  }
  const auto seq = static_cast<std::uint32_t>(store_.size());
  const StreamId stream = stream_of(event);
  if (const auto* topic = std::get_if<Topic>(&stream)) topics_.at(static_cast<std::size_t>(*topic)).push_back(seq);
  if (!game) return;
  Index& index = games_[number_of(*game) - 1];
  index.push_back(seq);
  if (kClosesGame.contains(event.index())) index.shrink_to_fit();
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
      [&](const Watch& watch) { return head_locked(watch.head) == store_.size() && watch.armed_for->overlaps(news); });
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
