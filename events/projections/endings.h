#pragma once

#include <deque>
#include <map>

#include "events/projections/turns.h"

namespace hnefatafl::events {

/// A game's end, as one of its players is told of it.
struct Ending {
  GameId game{};
  engine::Side side = engine::Side::attackers;
  PlayerId opponent{};
  engine::Outcome outcome{};
  engine::Variant variant = engine::kDefaultVariant;
  std::optional<TournamentId> tournament{};
  std::optional<ChallengeId> challenge{};
};

/// A projection of the latest games to end, indexed by player.
class Endings {
 public:
  static constexpr std::size_t kMostGamesKept = 16'384;

  struct Page {
    std::vector<const Ending*> endings;  ///< The oldest first.
    bool is_complete = true;
  };

  /// It knows nothing of the events up to `base`.
  explicit Endings(Seq base) : forgotten_(base) {}

  /// `before` must not have folded the event yet.
  void add(const Recorded& recorded, const Turns& before);

  /// The latest `most` of the player's, with `after < seq <= up_to`.
  Page of(PlayerId player, Seq after, Seq up_to, std::size_t most) const;

 private:
  using ByPlayer = std::map<std::pair<PlayerId, Seq>, Ending>;

  ByPlayer by_player_;
  std::deque<ByPlayer::iterator> in_order_;
  Seq forgotten_;
};

}  // namespace hnefatafl::events
