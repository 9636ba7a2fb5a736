#include "events/archive/indexer.h"

#include <algorithm>

#include "engine/rules/fen.h"

namespace hnefatafl::events {

Indexer::Indexer(const Snapshot& from)
    : last_(from.last),
      latest_time_(from.latest_time),
      games_(from.games),
      start_times_(from.start_times),
      account_events_(from.account_events),
      queue_(state_at<Queue>(from)),
      ratings_(state_at<Ratings>(from)),
      tournaments_(state_at<Tournaments>(from)),
      challenges_(state_at<Challenges>(from)) {
  from.replay_games([this](const Recorded& recorded) { add_to_game(game_of(recorded.event).value(), recorded); });
}

void Indexer::add(const Recorded& recorded) {
  last_ = EventStamp::of(recorded);
  latest_time_ = std::max(latest_time_, recorded.time);
  if (last_.game) add_to_game(*last_.game, recorded);
  if (Accounts::kFolds.contains(last_.type)) account_events_.add(recorded);
  if (Queue::kFolds.contains(last_.type)) evolve(queue_, recorded);
  if (Ratings::kFolds.contains(last_.type)) evolve(ratings_, recorded);
  if (Tournaments::kFolds.contains(last_.type)) evolve(tournaments_, recorded);
  if (Challenges::kFolds.contains(last_.type)) evolve(challenges_, recorded);
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        rows_.names.push_back({registered.player, registered.name});
      },
      [&](const PlayerRenamed& renamed) {
        rows_.names.push_back({renamed.player, renamed.name});
      },
      [&](const GameStarted& started) {
        ++games_;
        start_times_.add(started.game, recorded.time);
      },
      [&](const GameVoided& voided) { rows_.voided.push_back(voided.game); });
  if (const auto* changes = rating_changes_in(recorded.event)) {
    for (const engine::Side side : engine::kSides) {
      const PlayerRating& rating = ratings_.of((*changes)[side].player, rated_variant_in(recorded.event));
      rows_.ratings.push_back({rating.player, rating.variant, rating.changes(),
                               RatingPoint::of(recorded, side, rating, ratings_.latest_change)});
    }
  }
}

void Indexer::add_to_game(GameId id, const Recorded& recorded) {
  const Event& event = recorded.event;
  const auto* started = std::get_if<GameStarted>(&event);
  const auto found = started != nullptr ? live_games_.try_emplace(id).first : live_games_.find(id);
  if (found == live_games_.end()) return rows_.late_events.push_back({id, recorded.seq});

  auto& [events, seqs, row] = found->second;
  events.add(recorded);
  seqs.add(recorded.seq, std::holds_alternative<MovePlayed>(event));
  if (started != nullptr)
    row = {.summary = {}, .first = started->side_at(0), .start_fen = to_fen(started->terms.start)};
  evolve(row.summary, recorded);
  if (!row.summary.outcome || (row.summary.rated && !std::holds_alternative<GameRated>(event))) return;
  row.seqs = std::move(seqs).finish();
  rows_.games.push_back(std::move(row));
  live_games_.erase(found);
}

Snapshot Indexer::snapshot() const {
  Snapshot snapshot{last_,
                    latest_time_,
                    games_,
                    account_events_,
                    {},
                    packed(queue_),
                    packed(ratings_),
                    packed(tournaments_),
                    packed(challenges_),
                    {},
                    start_times_,
                    packed_fingerprints(tournaments_)};
  for (const TournamentId id : tournaments_.unfinished) {
    if (tournaments_.find(id)->steering.is_paused) snapshot.paused.insert(id);
  }
  for (const auto& [id, game] : live_games_) snapshot.live_games.emplace(id, game.events);
  return snapshot;
}

}  // namespace hnefatafl::events
