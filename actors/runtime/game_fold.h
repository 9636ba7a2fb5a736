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

  /// When the side to move will lose on time, as things stand, in listening time. While its clock is paused,
  /// this is only when to look again.
  events::Instant deadline() const {
    const events::Instant now = environment_.turn_clocks.time().now();
    const events::TurnSoFar turn = turn_at(now);
    const events::Millis left = game_.current.time_for_move() - turn.thinking;
    return now + (turn.is_paused ? std::max<events::Millis>(left, std::chrono::seconds(1)) : left);
  }

  /// The command is judged as of its arrival, so a wait in a queue is on no clock. Only the player to move is judged
  /// past the watermark: for anyone else, that player's move may still be on its way.
  template <class Command>
  Answer<> execute(const Command& command, const Arrival& arrival, events::Waking waking = events::Waking::at_once) {
    const auto decide_on_arrival = [&](events::Instant /*now*/) {
      events::Decision decision =
          decide(game_, command, turn_at(is_of_mover(command) ? arrival.time : arrival.heard_until));
      // Load shedding: play goes on whatever the memory, but text can be done without.
      if (std::ranges::any_of(decision.events, is_text) && environment_.is_memory_overrun())
        std::erase_if(decision.events, is_text);
      return decision;
    };
    return decide_and_append(
        environment_.log, environment_.clock, [this] { return catch_up(); }, decide_on_arrival, waking);
  }

 private:
  static bool is_text(const events::Event& event) {
    return events::EventTypes::of<events::MoveNoted, events::MoveRefused>().contains(event.index());
  }

  events::TurnSoFar turn_at(events::Instant time) const {
    return environment_.turn_clocks.look_at(id_, game_.turn_seq, time);
  }

  bool is_of_mover(const auto& command) const {
    if constexpr (requires { command.player; })
      return command.player == game_.setup.seats[game_.current.side_to_move()].player;
    return false;
  }

  const Environment& environment_;
  events::GameId id_;
  events::Mark seen_;
  events::Game game_;
};

}  // namespace hnefatafl::actors
