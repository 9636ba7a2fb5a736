// The actor of one game. It puts the game's commands in order, and the rules decide.

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/aggregate.h"

namespace hnefatafl::actors {
namespace {

class Referee {
 public:
  Referee(GameActor::pointer /*self*/, ContextPtr context, events::GameId id) : context_(std::move(context)), id_(id) {}

  GameActor::behavior_type make_behavior() {
    catch_up();
    report_deadline();
    return {
        [this](const MoveRequest& request) { request.reply(execute(request.question)); },
        [this](const ResignRequest& request) { request.reply(execute(request.question)); },
        [this](events::CheckClock command) {
          execute(command);
          report_deadline();
        },
    };
  }

 private:
  events::Mark catch_up() {
    context_->log.follow(id_, seen_, [this](const events::Recorded& recorded) { evolve(game_, recorded); });
    return seen_;
  }

  template <class Command>
  Answer<> execute(const Command& command) {
    return decide_and_append(
        context_->log, context_->clock, id_, [this] { return catch_up(); },
        [&](events::Instant now) { return decide(timed_game(now), command, now); });
  }

  const events::Game& timed_game(events::Instant now) {
    game_.turn_began = context_->log.turn_start(id_, events::Head::appended, now);
    return game_;
  }

  /// A move only puts the deadline off, so it is enough to report the new one when the old one comes.
  void report_deadline() {
    if (!game_.exists() || game_.is_over()) return;
    context_->game_supervisor.send(WakeGame{id_, timed_game(context_->clock.now()).deadline()});
  }

  ContextPtr context_;
  events::GameId id_;
  events::Game game_;
  events::Mark seen_{0, context_->log.epoch()};
};

}  // namespace

GameActor spawn_game(caf::actor_system& system, const ContextPtr& context, events::GameId game) {
  return spawn_actor<GameActor, Referee>(system, context, game);
}

}  // namespace hnefatafl::actors
