#pragma once

#include "actors/runtime/aggregate.h"
#include "events/game/game.h"

namespace hnefatafl::actors {

/// One game as a fold of its stream, and the way to add to it.
class GameFold {
 public:
  GameFold(events::Log& log, const Clock& clock, events::GameId id, events::Epoch epoch)
      : log_(log), clock_(clock), id_(id), seen_{0, epoch} {}

  const events::Game& game() const { return game_; }

  events::Mark catch_up() {
    log_.follow(id_, seen_, [this](const events::Recorded& recorded) { evolve(game_, recorded); });
    return seen_;
  }

  /// The game, with its turn begun when the log says.
  const events::Game& timed_game(events::Instant now) {
    game_.turn_began = log_.turn_start(id_, events::Head::appended, now);
    return game_;
  }

  template <class Command>
  Answer<> execute(const Command& command, events::Waking waking = events::Waking::at_once) {
    return decide_and_append(
        log_, clock_, id_, [this] { return catch_up(); },
        [&](events::Instant now) { return decide(timed_game(now), command, now); }, waking);
  }

 private:
  events::Log& log_;
  const Clock& clock_;
  events::GameId id_;
  events::Mark seen_;
  events::Game game_;
};

}  // namespace hnefatafl::actors
