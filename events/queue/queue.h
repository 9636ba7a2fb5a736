#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_set>
#include <vector>

#include "events/accounts/accounts.h"
#include "events/log/event_types.h"
#include "events/ratings/elos.h"
#include "events/support/decision.h"

namespace hnefatafl::events {

/// Who is waiting for a game, and who is in one.
struct Queue {
  static constexpr EventTypes kFolds = EventTypes::of<PlayerRegistered, PlayerBanned, QueueJoined, QueueLeft,
                                                      GameStarted, GameEnded, GameRated, RatingReturned>();

  struct Entry {
    QueueJoined wish;
    Instant since;
  };

  /// A house bot plays many games at once, so only its kind and rating are kept.
  struct Player {
    PlayerKind kind = PlayerKind::ai;
    bool is_house = false;
    Elos elos = kStartingElos;
    std::optional<Seq> ticket{};  ///< The key of the player's entry.
    std::optional<GameId> latest_game{};
    bool matched = false;  ///< The latest game began after the player last queued.
    bool is_banned = false;
  };

  /// All that decides whom an entry fits.
  struct Bucket {
    PlayerKind kind = PlayerKind::ai;
    WantOpponent opponent = WantOpponent::any;
    WantSide side = WantSide::any;
    engine::Variant variant = engine::kDefaultVariant;

    auto operator<=>(const Bucket&) const = default;
  };

  std::vector<Player> players;
  std::map<int, PlayerId> house;  ///< By level.
  std::map<Seq, Entry> entries;   ///< The longest-waiting first. No two of them fit each other.
  /// The same tickets in at most 18 buckets for each variant, so that matching looks only at the first of each.
  std::map<Bucket, std::set<Seq>> buckets;
  std::unordered_set<GameId> active_games;

  const Player& at(PlayerId player) const { return players.at(number_of(player) - 1); }
  const Entry* entry_of(PlayerId player) const;
  std::optional<GameId> active_game_of(PlayerId player) const;
};

void evolve(Queue& queue, const Recorded& recorded);

/// How long an entry lasts without a poll.
inline constexpr std::chrono::seconds kQueueEntryLifetime{60};

struct QueueSettings {
  std::optional<Millis> house_wait = std::chrono::seconds(5);  ///< Without one, the house plays only when asked.
  Millis move_timeout = std::chrono::seconds(600);
};

/// What the queue's decisions take from outside the log.
struct QueueContext {
  QueueSettings settings;
  Instant now;
  engine::Side lot = engine::Side::attackers;  ///< Drawn at random: the asker's side, if neither player cares.
};

struct JoinQueue {
  QueueJoined wish;
  std::optional<int> house_level{};  ///< Plays this house bot at once.
};

struct LeaveQueue {
  PlayerId player{};
  QueueLeft::Reason reason = QueueLeft::Reason::asked;
};

/// A poll shows that the player is still there, so it may start a game against the house.
struct PollQueue {
  PlayerId player{};
};

/// From when a poll gives the player a game against the house, if ever.
std::optional<Instant> house_due(const Queue& queue, PlayerId player, const QueueSettings& settings);

Decision decide(const Queue& queue, const JoinQueue& command, const QueueContext& context);
Decision decide(const Queue& queue, const PollQueue& command, const QueueContext& context);
Decision decide(const Queue& queue, const LeaveQueue& command);

}  // namespace hnefatafl::events
