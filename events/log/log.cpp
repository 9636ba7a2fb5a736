#include "events/log/log.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace hnefatafl::events {
namespace {

constexpr Seq kMostEvents = std::numeric_limits<std::uint32_t>::max();

// These bound how long a follower that is far behind holds the lock.
constexpr std::size_t kBatchSize = 256;
constexpr Seq kLongestScan = 8192;

}  // namespace

bool Log::append(StreamId stream, Seq seen, std::span<const Event> events, Instant time) {
  Watches due;
  {
    const std::scoped_lock lock(mutex_);
    const Index* index = find_index(stream);
    const auto names_unknown_game = [this](const Event& event) {
      const auto game = game_of(event);
      return game && !std::holds_alternative<GameStarted>(event) && find_index(*game) == nullptr;
    };
    if (index == nullptr || std::ranges::any_of(events, names_unknown_game)) {
      throw std::invalid_argument("an event names a game that has not started");
    }
    if (store_.size() + events.size() > kMostEvents) throw std::length_error("the log is full");
    if (!index->empty() && index->back() > seen) return false;

    for (const Event& event : events) store(stream, event, time);
    if (commit_ == Commit::on_append) committed_ = store_.size();
    due = disarm([&](const Watch& watch) {
      return head_locked(watch.head) == store_.size() &&
             std::ranges::any_of(events, [&](const Event& event) { return watch.armed_for->contains(event.index()); });
    });
  }
  for (const auto& watch : due) watch->wake();
  return true;
}

void Log::commit(Seq seq) {
  Watches due;
  {
    const std::scoped_lock lock(mutex_);
    committed_ = std::clamp(seq, committed_, store_.size());
    due = disarm([](const Watch& watch) { return watch.head == Head::committed; });
  }
  for (const auto& watch : due) watch->wake();
}

Seq Log::head(Head head) const {
  const std::scoped_lock lock(mutex_);
  return head_locked(head);
}

void Log::replay(StreamId stream, Seq after, Seq up_to, const EventVisitor& visit) const {
  const std::scoped_lock lock(mutex_);
  const Index* index = find_index(stream);
  if (index == nullptr) return;
  for (auto seq = std::ranges::upper_bound(*index, after); seq != index->end() && *seq <= up_to; ++seq) {
    visit(store_.at(*seq));
  }
}

bool Log::pull(Seq& cursor, EventTypes types, Watch& watch, std::vector<Recorded>& batch) const {
  const std::scoped_lock lock(mutex_);
  const Seq head = head_locked(watch.head);
  const Seq last = std::min(head, cursor + kLongestScan);
  while (cursor < last && batch.size() < kBatchSize) {
    if (types.contains(store_.type_at(++cursor))) batch.push_back(store_.at(cursor));
  }
  if (cursor == head) watch.armed_for = types;
  return cursor < head;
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

void Log::store(StreamId stream, Event event, Instant time) {
  if (auto* started = std::get_if<GameStarted>(&event)) {
    games_.emplace_back();
    started->game = GameId{static_cast<std::uint32_t>(games_.size())};
  }
  store_.push_back(event, time);
  const auto seq = static_cast<std::uint32_t>(store_.size());
  if (const auto* topic = std::get_if<Topic>(&stream)) topics_.at(static_cast<std::size_t>(*topic)).push_back(seq);
  if (const auto game = game_of(event)) games_[number_of(*game) - 1].push_back(seq);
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

}  // namespace hnefatafl::events
