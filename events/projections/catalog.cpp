#include "events/projections/catalog.h"

#include <algorithm>
#include <limits>

#include "events/log/event_types.h"

namespace hnefatafl::events {
namespace {

/// Goes through those in the range, the newest first, until `take` gives false.
void offer_newest(const std::vector<GameId>& games, IdRange range, const auto& take) {
  const auto end = std::ranges::partition_point(games, [range](GameId game) { return number_of(game) < range.before; });
  for (auto game = std::make_reverse_iterator(end); game != games.rend(); ++game) {
    if (number_of(*game) < range.from || !take(*game)) return;
  }
}

void insert_in_order(std::vector<GameId>& games, GameId game) {
  const auto place = std::ranges::lower_bound(games, game);
  if (place == games.end() || *place != game) games.insert(place, game);
}

}  // namespace

Catalog::Catalog(const Snapshot& snapshot)
    : games_(snapshot.games),
      start_times_(snapshot.start_times),
      has_archived_(snapshot.games > snapshot.live_games.size()) {
  snapshot.replay_games([this](const Recorded& recorded) { add(recorded); });
}

void Catalog::add(const Recorded& recorded) {
  if (const auto* voided = std::get_if<GameVoided>(&recorded.event)) return void_game(voided->game, recorded.seq);
  if (!EventTypes::of<GameStarted, MovePlayed, GameEnded>().contains(recorded.event.index())) return;
  const GameId id = game_of(recorded.event).value();
  if (!games_.has_started(id)) games_.start(id);
  GameSummary& game = games_[id];
  evolve(game, recorded);
  if (std::holds_alternative<GameStarted>(recorded.event)) {
    active_.push_back(id);
    start_times_.add(id, recorded.time);
  }
  if (!std::holds_alternative<GameEnded>(recorded.event)) return;
  active_.erase(std::ranges::lower_bound(active_, id));
  list(game);
}

void Catalog::advance_to(const Snapshot& snapshot) {
  has_archived_ = snapshot.games > snapshot.live_games.size();
  std::erase_if(voided_, [&snapshot](const auto& voided) { return voided.second <= snapshot.seq(); });
  games_.thin_out(snapshot.games, [&](const GameSummary& game) { return !snapshot.has_settled(game.game); });
  lists_.clear();
  by_opening_.clear();
  games_.for_each([this](const GameSummary& game) {
    if (game.outcome) list(game);
  });
}

bool Catalog::is_active(GameId game) const { return std::ranges::binary_search(active_, game); }

std::vector<GameSummary> Catalog::select(const GameFilter& filter) const {
  std::vector<GameSummary> active;
  offer_newest(active_, {}, [&](GameId id) {
    if (const GameSummary& game = *games_.find(id); filter.passes(game)) active.push_back(game);
    return active.size() < filter.limit;
  });
  std::vector<GameSummary> finished;
  for (const GameId id : newest_finished(with_ranges(filter), *this)) finished.push_back(*games_.find(id));
  return merged(active, finished, filter.limit);
}

std::optional<GameFilter> Catalog::for_archive(GameFilter filter) const {
  if (!has_archived_ || filter.status == engine::Status::active) return std::nullopt;
  for (const auto& [game, seq] : voided_) filter.voided.push_back(game);
  if (games_started() < std::numeric_limits<std::uint32_t>::max()) {
    const GameId next{games_started() + 1};
    filter.before = std::min(filter.before.value_or(next), next);
  }
  return with_ranges(std::move(filter));
}

void Catalog::read_list(const GameList& list, IdRange range, const GameFilter& filter,
                        const std::function<bool(GameId)>& take) const {
  const auto found = lists_.find(list);
  if (found == lists_.end()) return;
  offer_newest(found->second, range, [&](GameId id) {
    const GameSummary& game = *games_.find(id);
    return game.voided != list.voided || !filter.passes(game) || take(id);
  });
}

void Catalog::read_opening(Opening opening, IdRange range, const std::function<bool(const GameSummary&)>& take) const {
  if (const auto found = by_opening_.find(opening); found != by_opening_.end())
    offer_newest(found->second, range, [&](GameId id) { return take(*games_.find(id)); });
}

GameFilter Catalog::with_ranges(GameFilter filter) const {
  if (filter.since || filter.until)
    filter.ranges = start_times_.ranges_between(filter.earliest_start(), filter.latest_start());
  return filter;
}

// Lazy deletion: it stays in its old lists, where `select` passes over it, since they may be long.
void Catalog::void_game(GameId id, Seq seq) {
  voided_[id] = seq;
  if (games_.find(id) == nullptr) return;
  games_[id].voided = true;
  list(games_[id]);
}

void Catalog::list(const GameSummary& game) {
  for (const GameList& name : lists_of(game)) insert_in_order(lists_[name], game.game);
  insert_in_order(by_opening_[game.opening], game.game);
}

}  // namespace hnefatafl::events
