#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "events/log/packed_events.h"
#include "events/projections/start_times.h"

namespace hnefatafl::events {

struct Accounts;
struct Challenges;
struct Queue;
struct Ratings;
struct Tournaments;

/// Enough of an event to tell whether a log still has it in its place.
struct EventStamp {
  Seq seq = 0;
  Instant time;
  std::size_t type = 0;
  std::optional<GameId> game;

  static EventStamp of(const Recorded& recorded) {
    return {recorded.seq, recorded.time, recorded.event.index(), game_of(recorded.event)};
  }

  bool operator==(const EventStamp&) const = default;
};

/// All that a follower needs in place of the events up to one of them. An empty one stands before the first.
///
/// A game is *live* until it is over and has any rating that it is due. Then it is *settled*, and a snapshot leaves it
/// to the `Archive`.
struct Snapshot {
  EventStamp last;
  Instant latest_time;
  std::uint32_t games = 0;  ///< How many have started.
  PackedEvents account_events;
  std::map<GameId, PackedEvents> live_games;

  // The folds, packed. Each reader unpacks a copy of its own.
  std::string queue;
  std::string ratings;
  std::string tournaments;
  std::string challenges;

  std::set<TournamentId> paused;
  StartTimes start_times;

  /// Those of the unfinished tournaments' games. They alone grow with the games, so a reader that counts no repeated
  /// games may do without them.
  std::string fingerprints;

  Seq seq() const { return last.seq; }

  bool has_settled(GameId game) const {
    return game != GameId{} && number_of(game) <= games && !live_games.contains(game);
  }

  /// Visits the events of the live games, one game after another.
  void replay_games(const EventVisitor& visit) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

inline SnapshotPtr empty_snapshot() { return std::make_shared<Snapshot>(); }

/// An aggregate's state as of the snapshot: one of those below.
template <class State>
State state_at(const Snapshot& snapshot);

template <>
Accounts state_at(const Snapshot& snapshot);
template <>
Queue state_at(const Snapshot& snapshot);
template <>
Ratings state_at(const Snapshot& snapshot);
template <>
Tournaments state_at(const Snapshot& snapshot);
template <>
Challenges state_at(const Snapshot& snapshot);

std::string packed(const Queue& queue);
std::string packed(const Ratings& ratings);
std::string packed(const Tournaments& tournaments);
std::string packed_fingerprints(const Tournaments& tournaments);
std::string packed(const Challenges& challenges);
std::string packed(const Snapshot& snapshot);

/// Throws `BadRecord`.
Snapshot unpack_snapshot(std::string_view bytes);

}  // namespace hnefatafl::events
