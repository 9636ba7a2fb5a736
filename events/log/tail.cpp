#include "events/log/tail.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "events/log/event_types.h"

namespace hnefatafl::events {
namespace {

/// Of the events in memory, and of all games.
constexpr Seq kMostCounted = std::numeric_limits<std::uint32_t>::max();

constexpr auto kClosesGame = EventTypes::of<GameEnded, GameRated>();

}  // namespace

Tail::Tail(SnapshotPtr snapshot) : snapshot_(std::move(snapshot)), store_(snapshot_->seq()), games_(snapshot_->games) {
  topic_heads_.fill(base());
}

void Tail::check(std::span<const Event> events) const {
  if (std::max<Seq>(last() - base(), games_.count()) + events.size() > kMostCounted)
    throw std::length_error("the log is full");
  bool follows_start = false;
  for (const Event& event : events) {
    const std::optional<GameId> game = game_of(event);
    const bool ends_new_game = follows_start && std::holds_alternative<GameEnded>(event) && game == GameId{};
    follows_start = std::holds_alternative<GameStarted>(event);
    if (game && !follows_start && !ends_new_game && !games_.has_started(*game))
      throw std::invalid_argument("an event names a game that has not started");
  }
}

void Tail::push_back(const Event& event, Instant time) {
  std::optional<GameId> game = game_of(event);
  const bool is_start = std::holds_alternative<GameStarted>(event);
  if (is_start) games_.push_back();
  if (is_start || game == GameId{}) {
    game = GameId{games_.count()};
    Event numbered = event;
    (is_start ? std::get<GameStarted>(numbered).game : std::get<GameEnded>(numbered).game) = *game;
    store_.push_back(numbered, time);
  } else {
    store_.push_back(event, time);
  }
  const StreamId stream = stream_of(event);
  if (const auto* topic = std::get_if<Topic>(&stream)) topic_heads_.at(static_cast<std::size_t>(*topic)) = last();
  if (!game) return;
  Offsets& offsets = games_[*game];
  offsets.push_back(static_cast<std::uint32_t>(last() - base()));
  if (kClosesGame.contains(event.index())) offsets.shrink_to_fit();
}

void Tail::drop_after(Seq seq) {
  for (; last() > seq; store_.pop_back()) {
    const Event dropped = store_.at(last()).event;
    if (const auto game = game_of(dropped)) games_[*game].pop_back();
    if (std::holds_alternative<GameStarted>(dropped)) games_.pop_back();
  }
  for (Seq& head : topic_heads_) head = std::min(head, seq);
}

void Tail::advance_to(SnapshotPtr snapshot) {
  const auto dropped = static_cast<std::uint32_t>(snapshot->seq() - base());
  games_.for_each([dropped](Offsets& offsets) {
    offsets.erase(offsets.begin(), std::ranges::upper_bound(offsets, dropped));
    for (std::uint32_t& offset : offsets) offset -= dropped;
  });
  games_.thin_out(snapshot->games, [](const Offsets& offsets) { return !offsets.empty(); });
  store_.drop_up_to(snapshot->seq());
  snapshot_ = std::move(snapshot);
}

Seq Tail::head_of(StreamId stream) const {
  if (const auto* topic = std::get_if<Topic>(&stream)) return topic_heads_.at(static_cast<std::size_t>(*topic));
  const GameId game = std::get<GameId>(stream);
  if (const Offsets* offsets = games_.find(game); offsets != nullptr && !offsets->empty())
    return base() + offsets->back();
  const auto live = snapshot_->live_games.find(game);
  return live != snapshot_->live_games.end() ? live->second.last_seq : base();
}

Seq Tail::replay(GameId game, Seq after, Seq up_to, const EventVisitor& visit) const {
  if (after < base()) {
    const auto live = snapshot_->live_games.find(game);
    if (live != snapshot_->live_games.end()) after = live->second.replay(visit, after, up_to);
  }
  const Offsets* offsets = games_.find(game);
  const Seq seen = std::max(after, base()) - base();
  if (offsets == nullptr || offsets->empty() || offsets->back() <= seen) return after;
  // A game's actor is seldom more than one event behind.
  const bool lacks_one = offsets->size() > 1 && offsets->end()[-2] <= seen;
  const auto first = lacks_one ? offsets->end() - 1 : std::upper_bound(offsets->begin(), offsets->end(), seen);
  // A game's events lie far apart, so their cache misses are taken together.
  std::for_each(first, offsets->end(), [this](std::uint32_t offset) { store_.prefetch(base() + offset); });
  for (auto next = first; next != offsets->end() && base() + *next <= up_to; ++next) {
    after = base() + *next;
    visit(store_.at(after));
  }
  return after;
}

}  // namespace hnefatafl::events
