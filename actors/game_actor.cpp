// The actor of one game. It serialises the game's commands; the rules are in `decide`.

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/game_fold.h"
#include "actors/runtime/move_batch.h"

namespace hnefatafl::actors {
namespace {

class GameState {
 public:
  GameState(GameActor::pointer /*self*/, ContextPtr context, events::GameId id,
            const std::shared_ptr<GameFold>& fetched)
      : context_(std::move(context)), fold_(fetched ? *fetched : GameFold(*context_, id, context_->log.epoch())) {}

  GameActor::behavior_type make_behavior() {
    fold_.catch_up();
    report_deadline();
    return {
        [this](const BatchedMove& move) {
          MoveBatch& batch = *move.batch;
          batch.answer(move.place, play(batch.moves()[move.place], or_now(batch.arrival()), events::Waking::later));
        },
        [this](const MoveRequest& request) {
          request.reply(play(request.question, or_now(request.arrival), events::Waking::at_once));
        },
        [this](const ResignRequest& request) {
          request.reply(fold_.execute(request.question, or_now(request.arrival)));
        },
        [this](const ReportRequest& request) { request.reply(fold_.execute(request.question, {})); },
        [this](const events::Interruption& interruption) { fold_.execute(interruption, {}); },
        [this](JudgeFlag flag) {
          fold_.execute(events::CheckClock{flag.game}, {flag.heard_until, flag.heard_until});
          report_deadline();
        },
    };
  }

 private:
  Arrival or_now(const std::optional<Arrival>& arrival) const {
    return arrival ? *arrival : context_->turn_clocks.time().arrival();
  }

  Answer<engine::Status> play(const events::PlayMove& move, const Arrival& arrival, events::Waking waking) {
    Answer<> answer = fold_.execute(move, arrival, waking);
    if (arrival.time + fold_.game().current.time_for_move() < reported_) report_deadline();
    return {answer.as_of, std::move(answer.refusal), fold_.game().status()};
  }

  /// Most moves postpone the deadline, so the new one is reported lazily, when the old one expires.
  void report_deadline() {
    const events::Game& game = fold_.game();
    if (!game.exists() || game.is_over() || game.setup.is_on_runner()) return;
    reported_ = fold_.deadline();
    context_->game_supervisor.send(WakeGame{game.id(), reported_});
  }

  ContextPtr context_;
  GameFold fold_;
  events::Instant reported_;
};

}  // namespace

GameActor spawn_game(caf::actor_system& system, const ContextPtr& context, events::GameId game,
                     std::shared_ptr<GameFold> fetched) {
  return spawn_actor<GameActor, GameState>(system, context, game, std::move(fetched));
}

}  // namespace hnefatafl::actors
