// A projection of one player's finished games of one variant. Its size grows by 8 bytes a game, which come in any
// order.

#pragma once

#include <map>

#include "engine/book/opening_id.h"
#include "events/report/habits.h"
#include "events/report/mishaps.h"
#include "events/report/significance.h"
#include "events/report/timing.h"
#include "events/tournament/versions.h"

namespace hnefatafl::events {

/// The games that share a side, an opponent, a version, an ending or an opening.
struct GameGroup {
  /// Games compare fairly only with those against the same opponent, on the same side.
  using Stratum = std::pair<PlayerId, engine::Side>;

  Tally tally{};
  std::map<Stratum, Tally> distinct{};  ///< Without the games that repeat another, which are no new evidence.
  Examples examples{};                  ///< Losses first.
  GameId newest{};

  Tally distinct_total() const;
  Estimate score() const { return estimate_score(tally, distinct_total().games()); }
  void add(const GameGroup& more);
};

struct HabitRecord {
  // By side, in the distinct games.
  engine::BySide<Rate> own;
  engine::BySide<Rate> opponents;
  Incidence not_won;  ///< The games with a hit.
  Examples examples;
};

struct Report {
  PlayerId player{};
  engine::Variant variant = engine::kDefaultVariant;
  std::uint32_t left_out = 0;  ///< Games that are active, voided or cancelled.
  bool has_older = false;      ///< A limit has left games out.

  GameGroup total{};
  engine::BySide<GameGroup> by_side{};
  std::map<PlayerId, GameGroup> by_opponent{};
  std::map<engine::EndReason, GameGroup> by_ending{};
  std::map<std::optional<engine::OpeningId>, GameGroup> by_opening{};
  std::map<TournamentSeat, GameGroup> by_seat{};
  std::map<VersionName, GameGroup> by_version{};  ///< Filled by `name_versions`.
  ByHabit<HabitRecord> habits{};
  Timing timing{};
  Mishaps mishaps{};
  FingerprintSet fingerprints{};

  /// Requires a game of the player and the variant.
  void add_game(const History& history);

  AskVersions ask_versions() const;
  void name_versions(const std::vector<VersionName>& answer);
};

}  // namespace hnefatafl::events
