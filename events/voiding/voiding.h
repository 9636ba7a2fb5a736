// Voiding takes two steps, since a game may be on disk: a `VoidingJob` reads the games, and `decide` judges each.

#pragma once

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// Requires a finished game.
Scoresheet scoresheet_of(const Game& game);

/// Which games to void: one game, the forfeits of one entrant, or else all of the tournament.
struct VoidGames {
  std::optional<TournamentId> tournament{};  ///< Empty only for one game from outside any.
  std::optional<GameId> game{};
  std::optional<PlayerId> forfeiter{};
  bool replay = false;
  bool pauses = false;  ///< A replay leaves the tournament paused.
  Act act{};
};

/// What is due in a tournament that is among `with_games_to_void`.
VoidGames due_voiding(const Tournament& tournament);

/// A game as it has been read, with its place in any tournament.
struct VoidDraft {
  Game game;
  std::optional<VoidedSlot> in_tournament{};
  bool knows_other_game = false;  ///< The other of its pair was over, and counted.
  Seq read_after = 0;             ///< It has at least the events up to this.
};

/// Whether the game must be read again, because it is being rated, or its pair has been completed since.
bool is_stale(const Tournaments& tournaments, const VoidDraft& draft);

/// An active game is cancelled first, in the same decision, so its draft must be up to date.
Decision decide(const Tournaments& tournaments, const VoidGames& command, const VoidDraft& draft);

}  // namespace hnefatafl::events
