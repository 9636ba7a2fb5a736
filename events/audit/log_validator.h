#pragma once

#include <optional>
#include <unordered_map>

#include "events/accounts/accounts.h"
#include "events/game/game.h"
#include "events/projections/catalog.h"
#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// The gate for stored events. It lets through only what every `evolve` can apply: known players and games, pieces that
/// exist, one end for a game. It does not judge by the rules, so that an old log outlives a change to them.
class LogValidator {
 public:
  /// A whole log has no gaps. The events of one game have, and come without the players' accounts.
  explicit LogValidator(std::optional<GameId> only_game = std::nullopt) : only_game_(only_game) {}

  /// Checks the event, lets `visit` see it beside the state before it, and folds it. Throws `BadRecord`.
  void admit(const Recorded& recorded, const EventVisitor& visit);

  /// The player of that name. A log of one game meets its players as they are named. Throws `BadRecord`.
  PlayerId player_named(std::string_view name);

  /// Adds a player to a log of one game.
  PlayerId add_guest(std::string name);

  bool has_gaps() const { return only_game_.has_value(); }
  Seq last_seq() const { return last_seq_; }
  const Accounts& accounts() const { return accounts_; }
  const Catalog& catalog() const { return catalog_; }

  /// Without the moves, and empty in a log of one game.
  const Tournaments& tournaments() const { return tournaments_; }

  /// The game of that event, while it is under way.
  const Game* game_in_play(const Event& event) const;

 private:
  // Each throws the cause alone.
  void check(const Recorded& recorded) const;
  void check(const PlayerRegistered& registered) const;
  void check(const QueueJoined& joined) const { check_known(joined.player); }
  void check(const QueueLeft& left) const { check_known(left.player); }
  void check(const GameStarted& started) const;
  void check(const MovePlayed& played) const;
  void check(const MoveNoted& noted) const;
  void check(const GameEnded& ended) const;
  void check(const GameRated& rated) const;
  void check(const MoveRefused& refused) const;
  void check(const EngineFailed& failed) const { active_game(failed.game); }
  void check(const TournamentCreated& created) const;
  void check(const TournamentJoined& joined) const;
  void check(const TournamentLeft& left) const;
  void check(const TournamentStarted& started) const;
  void check(const RoundPaired& paired) const;
  void check(const TournamentEnded& ended) const;
  void check_pairing(const GameStarted& started) const;
  void check_known(PlayerId player) const;
  const Tournament& tournament_in(TournamentId id, std::initializer_list<TournamentStatus> statuses) const;
  const GameSummary& started_game(GameId id) const;
  const Game& active_game(GameId id) const;

  void fold(const Recorded& recorded);

  std::optional<GameId> only_game_;
  Seq last_seq_ = 0;
  std::optional<GameId> just_moved_;  ///< Whose move the last event was.
  Accounts accounts_;
  Catalog catalog_;
  Tournaments tournaments_;
  std::unordered_map<GameId, Game> unsettled_;  ///< Games that are under way or await their rating.
};

}  // namespace hnefatafl::events
