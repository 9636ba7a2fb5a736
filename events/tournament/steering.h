// How the organiser, or a tournament's creator, steers it. A repeat of any of these changes nothing.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

struct SteerTournament {
  /// The last two are the organiser's alone.
  enum class Action { pause, resume, remove, reinstate, add, void_all };

  Action action = Action::pause;
  TournamentId tournament{};
  Act act{};
  PlayerId player{};                ///< Whom to remove, reinstate or add.
  bool pauses = false;              ///< A reinstatement leaves the tournament paused.
  bool has_chosen_variant = false;  ///< Whom to add is taken to have, as in a log that leaves out its other games.
};

Decision decide(const Tournaments& tournaments, const SteerTournament& command);

/// The events that ready a tournament to play games again, or why it cannot. With `pauses` it is left paused, so that
/// bots which have stopped can be started first.
Decision prepare_replays(const Tournament& tournament, const Act& act, bool pauses);

}  // namespace hnefatafl::events
