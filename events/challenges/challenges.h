#pragma once

// The state of the challenges: a fold of their events and of their games.

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "events/log/event_types.h"
#include "events/ratings/elos.h"

namespace hnefatafl::events {

/// The first three are those of `ChallengeClosed::Reason`.
enum class ChallengeStatus : std::uint8_t { declined, withdrawn, expired, accepted, open };
inline constexpr std::array<std::string_view, 5> kChallengeStatusNames{"declined", "withdrawn", "expired", "accepted",
                                                                       "open"};
constexpr Names names_of(ChallengeStatus) { return kChallengeStatusNames; }

struct Challenge {
  ChallengeIssued offer{};  ///< A ban of either player brings its expiry forward. Its taker becomes its opponent.
  Seq issued = 0;
  ChallengeStatus status = ChallengeStatus::open;
  std::optional<GameId> game{};

  ChallengeId id() const { return offer.challenge; }
  bool is_open() const { return status == ChallengeStatus::open; }
};

struct Challenges {
  static constexpr EventTypes kFolds = EventTypes::of<PlayerRegistered, PlayerBanned, ChallengeIssued, ChallengeClosed,
                                                      GameStarted, GameEnded, GameRated, RatingReturned>();
  static constexpr std::size_t kMostClosedKept = 4096;

  struct Player {
    bool is_house = false;
    bool is_banned = false;
    Elos elos = kStartingElos;
    std::uint32_t games = 0;  ///< Active ones that came of a challenge.
  };

  using Index = std::set<std::pair<PlayerId, ChallengeId>>;

  std::vector<Player> players;
  ChallengeId last{};
  std::map<ChallengeId, Challenge> kept;  ///< The open ones, and those that closed last.
  std::deque<ChallengeId> closed;
  std::map<GameId, engine::BySide<PlayerId>> games;

  // Of the open ones.
  Index by_challenger;
  Index by_opponent;
  std::set<std::pair<Instant, ChallengeId>> by_expiry;

  const Player& at(PlayerId player) const { return players.at(number_of(player) - 1); }
  const Challenge* find(ChallengeId id) const;

  // The open ones, the oldest first.
  std::vector<const Challenge*> incoming(PlayerId player) const { return listed_in(by_opponent, player); }
  /// Without a variant, those of all.
  std::vector<const Challenge*> incoming(PlayerId player, std::optional<engine::Variant> variant) const;
  std::vector<const Challenge*> outgoing(PlayerId player) const { return listed_in(by_challenger, player); }

  std::vector<const Challenge*> listed_in(const Index& index, PlayerId player) const;
};

void evolve(Challenges& challenges, const Recorded& recorded);

/// The challenge that an event issues, accepts or closes, if any.
std::optional<ChallengeId> challenge_in(const Event& event);

}  // namespace hnefatafl::events
