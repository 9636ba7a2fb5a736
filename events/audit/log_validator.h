#pragma once

#include <string>
#include <string_view>

#include "events/audit/log_state.h"

namespace hnefatafl::events {

/// Checks the structure of stored events. It admits only what every `evolve` can apply: known players and games, pieces
/// that exist, one end for a game.
class LogValidator {
 public:
  explicit LogValidator(std::optional<GameId> only_game = {}, std::optional<TournamentId> only_tournament = {},
                        bool is_selection = false)
      : state_{only_game, only_tournament, is_selection} {}

  static LogValidator of_selection() { return LogValidator({}, {}, true); }

  /// Goes on from a snapshot.
  explicit LogValidator(const Snapshot& snapshot) : state_(LogState::at(snapshot)) {}

  const LogState& state() const { return state_; }

  /// Checks the event, lets `visit` see it beside the state before it, and folds it. Throws `BadRecord`.
  void admit(const Recorded& recorded, const EventVisitor& visit);

  /// The player of that name. A log of games alone has no registrations, so a new name there adds a guest. Throws
  /// `BadRecord`.
  PlayerId player_named(std::string_view name);

  /// Adds a player to a log of games alone.
  PlayerId add_guest(std::string name);

 private:
  /// Throws a `BadRecord` with only the cause; `admit` adds which event it is.
  void check(const Recorded& recorded) const;

  LogState state_;
};

}  // namespace hnefatafl::events
