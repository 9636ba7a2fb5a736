#pragma once

// What players can do to a challenge, and its expiry.

#include "events/challenges/challenges.h"
#include "events/support/decision.h"

namespace hnefatafl::events {

inline constexpr std::size_t kMostOutgoingChallenges = 64;
inline constexpr std::size_t kMostIncomingChallenges = 1000;

/// Active at once for each player but the house.
inline constexpr std::uint32_t kMostChallengeGames = 64;

inline constexpr std::chrono::seconds kUsualChallengeLifetime = std::chrono::minutes(10);
inline constexpr std::chrono::seconds kLongestChallengeLifetime = std::chrono::hours(24);

/// What a challenge's decisions take from outside the log.
struct ChallengeContext {
  Instant now;
  engine::Side lot = engine::Side::attackers;  ///< Drawn at random: the challenger's side, if it wants none.
};

/// The house accepts at once. So does one who has asked for the same rematch.
struct IssueChallenge {
  ChallengeIssued offer{};  ///< Its id and its expiry are filled in.
  Millis lifetime = kUsualChallengeLifetime;
  bool is_own_position = false;
};

/// Its taker may send it again.
struct AcceptChallenge {
  ChallengeId challenge{};
  PlayerId player{};
  engine::Variant variant = engine::kDefaultVariant;  ///< What the taker expects to play.
};

/// From the challenger, it is a withdrawal.
struct DeclineChallenge {
  ChallengeId challenge{};
  PlayerId player{};
};

/// Closes some of those whose time is up. Repeat it until it gives no event.
struct ExpireChallenges {};

Refusal no_such_challenge(const Challenges& challenges, ChallengeId id);

/// The open challenge of either player that asks for the same rematch, if any.
const Challenge* same_rematch(const Challenges& challenges, const ChallengeIssued& offer, Instant now);

/// The game that a challenge gives.
GameStarted game_from(const Challenges& challenges, const ChallengeIssued& offer, PlayerId taker, engine::Side lot);

Decision decide(const Challenges& challenges, const IssueChallenge& command, const ChallengeContext& context);
Decision decide(const Challenges& challenges, const AcceptChallenge& command, const ChallengeContext& context);
Decision decide(const Challenges& challenges, const DeclineChallenge& command, const ChallengeContext& context);
Decision decide(const Challenges& challenges, const ExpireChallenges& command, const ChallengeContext& context);

}  // namespace hnefatafl::events
