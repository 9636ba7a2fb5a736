#include "events/projections/catalog.h"

#include <algorithm>
#include <limits>

#include "events/log/event_types.h"

namespace hnefatafl::events {
namespace {

/// Goes through those that come before the filter's `before`, the newest first, until `take` gives false.
void offer_newest(const std::vector<GameId>& games, const GameFilter& filter, const auto& take) {
  const auto end = filter.before ? std::ranges::lower_bound(games, *filter.before) : games.end();
  for (auto game = std::make_reverse_iterator(end); game != games.rend() && take(*game);) ++game;
}

}  // namespace

Catalog::Catalog(const Snapshot& snapshot)
    : games_(snapshot.games), has_archived_(snapshot.games > snapshot.live_games.size()) {
  snapshot.replay_games([this](const Recorded& recorded) { add(recorded); });
}

void Catalog::add(const Recorded& recorded) {
  if (const auto* voided = std::get_if<GameVoided>(&recorded.event)) return void_game(*voided, recorded.seq);
  if (!EventTypes::of<GameStarted, MovePlayed, GameEnded>().contains(recorded.event.index())) return;
  const GameId id = game_of(recorded.event).value();
  if (!games_.has_started(id)) games_.start(id);
  GameSummary& game = games_[id];
  evolve(game, recorded);
  if (std::holds_alternative<GameStarted>(recorded.event)) active_.push_back(id);
  if (!std::holds_alternative<GameEnded>(recorded.event)) return;
  active_.erase(std::ranges::lower_bound(active_, id));
  list(game);
}

void Catalog::advance_to(const Snapshot& snapshot) {
  has_archived_ = snapshot.games > snapshot.live_games.size();
  std::erase_if(voided_, [&snapshot](const auto& voided) { return voided.second <= snapshot.seq(); });
  games_.thin_out(snapshot.games, [&](const GameSummary& game) {
    return !snapshot.has_settled(game.game) || voided_.contains(game.game);
  });
  lists_.clear();
  games_.for_each([this](const GameSummary& game) {
    if (game.outcome) list(game);
  });
}

bool Catalog::is_active(GameId game) const { return std::ranges::binary_search(active_, game); }

std::vector<GameSummary> Catalog::select(const GameFilter& filter) const {
  std::vector<GameSummary> active;
  offer_newest(active_, filter, [&](GameId id) {
    if (const GameSummary& game = *games_.find(id); filter.passes(game)) active.push_back(game);
    return active.size() < filter.limit;
  });
  const auto read = [&](const GameList& list, const auto& take) {
    const auto found = lists_.find(list);
    if (found == lists_.end()) return;
    offer_newest(found->second, filter,
                 [&](GameId game) { return games_.find(game)->voided != list.voided || take(game); });
  };
  std::vector<GameSummary> finished;
  for (const GameId id : newest_finished(filter, read)) finished.push_back(*games_.find(id));
  return merged(active, finished, filter.limit);
}

std::optional<GameFilter> Catalog::for_archive(GameFilter filter) const {
  if (!has_archived_ || filter.status == engine::Status::active) return std::nullopt;
  if (filter.result)
    std::ranges::transform(voided_, std::back_inserter(filter.skipped),
                           [](const auto& voided) { return voided.first; });
  if (games_started() < std::numeric_limits<std::uint32_t>::max()) {
    const GameId next{games_started() + 1};
    filter.before = std::min(filter.before.value_or(next), next);
  }
  return filter;
}

// Lazy deletion: it stays in its old lists, where `select` passes over it, since they may be long.
void Catalog::void_game(const GameVoided& voided, Seq seq) {
  voided_[voided.game] = seq;
  list(games_[voided.game] = summary_of(voided));
}

void Catalog::list(const GameSummary& game) {
  for (const GameList& name : lists_of(game)) {
    std::vector<GameId>& games = lists_[name];
    games.insert(std::ranges::upper_bound(games, game.game), game.game);
  }
}

}  // namespace hnefatafl::events
