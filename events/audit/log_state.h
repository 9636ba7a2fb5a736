// What a stored event is checked against. Each aggregate's checks.h has two kinds of check, which throw `BadRecord`:
//   check_structure(LogState, event)   Every reader runs it. It refuses only what no `evolve` could apply, and depends
//                                      on no rule, limit or Unicode table, so an old log outlives a change to those.
//   check_rules(AuditState, event)     Only `verify` runs it, on an event of sound structure. It judges by today's
//                                      rules.

#pragma once

#include <deque>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>

#include "events/accounts/accounts.h"
#include "events/challenges/challenges.h"
#include "events/game/game.h"
#include "events/log/snapshot.h"
#include "events/projections/game_summary.h"
#include "events/queue/queue.h"
#include "events/ratings/ratings.h"
#include "events/support/bad_record.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// The part of a stored log that has been read. Its size does not grow with the games.
struct LogState {
  static constexpr std::size_t kMostSettledKept = 16'384;

  /// Set if the log is of one game. Its seqs then have gaps, and it comes without the players' accounts.
  std::optional<GameId> only_game{};
  /// Set if the log is of one tournament, its games and the accounts. Its seqs and game ids then have gaps.
  std::optional<TournamentId> only_tournament{};
  /// Set if the log is of some games, one after another. Each is as in a log of one game.
  bool is_selection = false;
  Seq last_seq = 0;
  std::optional<GameId> just_moved{};  ///< Whose move the last event was.
  Accounts accounts{};
  std::uint32_t games = 0;                       ///< The id of the last that has started.
  Tournaments tournaments{};                     ///< Without the moves, and empty in a log of games alone.
  std::unordered_map<GameId, Game> unsettled{};  ///< Games that are under way or await their rating.

  /// The latest of the others, against which a move that came too late is checked.
  std::map<GameId, GameSummary> settled{};

  static LogState at(const Snapshot& snapshot);

  /// Whether it lacks the accounts, and all that has led to its games.
  bool has_games_alone() const { return only_game || is_selection; }
  bool is_partial() const { return has_games_alone() || only_tournament; }

  /// The event's game, if it has one that is under way.
  const Game* game_in_play(const Event& event) const;
  std::optional<MoveOrder> move_order(const Event& event) const;

  /// Empty if the game was settled long ago.
  std::optional<GameSummary> summary_of(GameId id) const;

  // These throw `BadRecord` if there is no such thing.
  void check_known(PlayerId player) const;
  void check_started(GameId id) const;
  void check_settled(GameId id) const;
  const Game& active_game(GameId id) const;
  const Tournament& tournament_in(TournamentId id, std::initializer_list<TournamentStatus> statuses) const;
};

void evolve(LogState& state, const Recorded& recorded);

/// The extra state that only `verify` folds.
struct AuditState {
  const LogState& log;
  Queue queue{};  ///< These three are empty in a log of games alone.
  Challenges challenges{};
  Ratings ratings{};
  /// Every rating that a player has had after a game.
  std::set<std::tuple<PlayerId, engine::Variant, int>> elos{};
  std::map<GameId, engine::BySide<int>> refusals{};  ///< Of the games that the log's state knows.
  std::set<PlayerId> ever_banned{};

  /// Of the latest games, in order: what voiding each would have to repeat, or 0 once that is done.
  std::deque<std::pair<GameId, std::uint32_t>> digests{};
  static constexpr std::size_t kMostDigests = std::size_t{1} << 20U;

  /// None for a game that is older than those.
  std::optional<std::uint32_t> digest_of(GameId game) const;
};

void evolve(AuditState& state, const Recorded& recorded);

}  // namespace hnefatafl::events
