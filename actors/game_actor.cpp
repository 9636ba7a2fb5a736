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
  events::Seq catch_up() {
    context_->log.replay(id_, seen_, events::kEndOfLog, [this](const events::Recorded& recorded) {
      evolve(game_, recorded);
      seen_ = recorded.seq;
    });
    return seen_;
  }

  template <class Command>
  Answer<> execute(const Command& command) {
    return decide_and_append(
        context_->log, context_->clock, id_, [this] { return catch_up(); },
        [&](events::Instant now) { return decide(game_, command, now); });
  }

  /// A move only puts the deadline off, so it is enough to report the new one when the old one comes.
  void report_deadline() {
    if (game_.exists() && !game_.is_over()) context_->game_supervisor.send(WakeGame{id_, game_.deadline()});
  }

  ContextPtr context_;
  events::GameId id_;
  events::Game game_;
  events::Seq seen_ = 0;
};

}  // namespace

GameActor spawn_game(caf::actor_system& system, const ContextPtr& context, events::GameId game) {
  return spawn_actor<GameActor, Referee>(system, context, game);
}

}  // namespace hnefatafl::actors
