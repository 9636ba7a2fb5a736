#pragma once

#include <optional>

#include "events/game/time_control.h"
#include "events/queue/events.h"
#include "events/support/stored_fields.h"

namespace hnefatafl::events {

/// An offer of one game. The `GameStarted` that names it is its acceptance.
struct ChallengeIssued {
  static constexpr std::string_view kName = "ChallengeIssued";

  ChallengeId challenge{};
  PlayerId challenger{};
  std::optional<PlayerId> opponent{};  ///< Without one, it is for the first who takes it.
  WantSide side = WantSide::any;       ///< The challenger's.
  engine::Position start{};            ///< With the variant.
  TimeControl clock{};
  bool rated = false;
  Instant expires_at{};
  std::optional<GameId> rematch_of{};

  static constexpr void each_field(auto& self, auto& field) {
    field("challengeId", self.challenge);
    field("challenger", self.challenger);
    field("opponent", self.opponent);
    field("wantSide", self.side);
    field("startFen", self.start);
    field("moveTimeoutMs", self.clock.time);
    field("incrementMs", self.clock.increment);
    field("rated", self.rated);
    field("expiresAt", self.expires_at);
    field("rematchOf", self.rematch_of);
    if constexpr (!CountsMembers<decltype(field)>) added_variant(field, self.start.variant);
  }

  static StreamId stream() { return Topic::challenges; }
  bool operator==(const ChallengeIssued&) const = default;
};

/// It has ended without a game.
struct ChallengeClosed {
  static constexpr std::string_view kName = "ChallengeClosed";
  enum class Reason : std::uint8_t { declined, withdrawn, expired };

  ChallengeId challenge{};
  Reason reason = Reason::declined;

  static constexpr void each_field(auto& self, auto& field) {
    field("challengeId", self.challenge);
    field("reason", self.reason);
  }

  static StreamId stream() { return Topic::challenges; }
  bool operator==(const ChallengeClosed&) const = default;
};

inline constexpr std::array<std::string_view, 3> kChallengeClosedReasonNames{"declined", "withdrawn", "expired"};
constexpr Names names_of(ChallengeClosed::Reason) { return kChallengeClosedReasonNames; }

}  // namespace hnefatafl::events
