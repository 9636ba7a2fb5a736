#pragma once

#include "actors/runtime/aggregate.h"
#include "actors/system.h"
#include "events/game/game.h"

namespace hnefatafl::actors {

/// One game's aggregate: its state, folded from its stream, and its command loop.
class GameFold {
 public:
  GameFold(const Environment& environment, events::GameId id, events::Epoch epoch)
      : environment_(environment), id_(id), seen_{0, epoch} {}

  const events::Game& game() const { return game_; }

  events::Mark catch_up() {
    environment_.log.follow(id_, seen_, [this](const events::Recorded& recorded) { evolve(game_, recorded); });
    return seen_;
  }

  /// When the side to move will lose on time, as things stand.
  events::Instant deadline() const {
    const events::Instant now = environment_.clock.now();
    return now - thinking_time(now) + game_.current.time_for_move();
  }

  template <class Command>
  Answer<> execute(const Command& command, events::Waking waking = events::Waking::at_once) {
    return decide_and_append(
        environment_.log, environment_.clock, [this] { return catch_up(); },
        [&](events::Instant now) { return decide(game_, command, events::TurnSoFar{thinking_time(now)}); }, waking);
  }

 private:
  events::Millis thinking_time(events::Instant now) const {
    return environment_.turn_clocks.thinking_time(id_, game_.turn_seq, now);
  }

  const Environment& environment_;
  events::GameId id_;
  events::Mark seen_;
  events::Game game_;
};

}  // namespace hnefatafl::actors
