// The actor that keeps one actor for each active game, passes commands to it, and holds the games' deadlines.

#include <fmt/core.h>

#include <unordered_map>
#include <vector>

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/diagnostics.h"
#include "actors/runtime/game_fold.h"
#include "actors/runtime/move_batch.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {
namespace {

using events::GameId;

class GameSupervisor {
 public:
  GameSupervisor(GameSupervisorActor::pointer self, ContextPtr context)
      : self_(self),
        context_(std::move(context)),
        follower_(context_->log, events::Head::appended, log_waker<GameSupervisorActor>(self), "game_supervisor") {}

  GameSupervisorActor::behavior_type make_behavior() {
    self_->set_down_handler([this](const caf::down_msg& down) { on_death(down); });
    follower_.snapshot()->replay_games([this](const events::Recorded& recorded) { note(recorded.event); });
    catch_up();
    pass_on_interruptions();
    return {
        [this](MoveRequest& request) { pass_on(request); },
        [this](MovesRequest& request) { pass_on_each(request); },
        [this](ResignRequest& request) { pass_on(request); },
        [this](ReportRequest& request) { pass_on(request); },
        [this](JudgeFlag flag) {
          if (active_.contains(flag.game)) self_->send(actor_for(flag.game), flag);
        },
        [this](WakeGame wake) {
          if (active_.contains(wake.game)) deadlines_.bring_forward(wake.game, wake.deadline);
          check_deadlines();
        },
        [this](KillGame kill) {
          if (active_.contains(kill.game)) self_->send_exit(actor_for(kill.game), caf::exit_reason::kill);
        },
        [this](LogGrew) { catch_up(); },
        [this](TimerFired timer) {
          pass_on_interruptions();
          deadlines_.timer_fired(timer.set_for);
          check_deadlines();
        },
    };
  }

 private:
  void catch_up() {
    follower_.catch_up(events::EventTypes::of<events::GameStarted, events::GameEnded>(),
                       [this](const auto& recorded) { note(recorded.event); });
    for (const GameId game : std::exchange(started_, {})) {
      if (active_.contains(game)) actor_for(game);
    }
  }

  void note(const events::Event& event) {
    on_event(
        event,
        [this](const events::GameStarted& started) {
          active_.try_emplace(started.game);
          started_.push_back(started.game);
        },
        [this](const events::GameEnded& ended) { release(ended.game); });
  }

  /// Dropping the last handle lets the actor drain its mailbox and exit.
  void release(GameId game) {
    if (const auto entry = active_.extract(game); entry && entry.mapped()) games_by_actor_.erase(entry.mapped()->id());
    deadlines_.erase(game);
  }

  /// A game that is not known to be active gets an actor for the one message, so every answer comes by one path.
  GameActor actor_for(GameId game) {
    const auto found = active_.find(game);
    if (found == active_.end()) return spawn_game(self_->system(), context_, game);
    GameActor& actor = found->second;
    if (!actor) {
      actor = spawn_game(self_->system(), context_, game);
      self_->monitor(actor);
      games_by_actor_.emplace(actor->id(), game);
    }
    return actor;
  }

  template <class GameRequest>
  void pass_on(GameRequest& request) {
    const GameId game = request.question.game;
    Lane lane;
    if constexpr (requires { request.question.player; }) lane = Lane::of(request.question.player);
    send_to(game, lane, std::move(request));
  }

  /// An archived game is first read in the pool. If that fails, the message is dropped, and so answered `unavailable`.
  template <class Message>
  void send_to(GameId game, Lane lane, Message message) {
    const auto found = active_.find(game);
    if (found != active_.end() && found->second) return self_->send(found->second, std::move(message));
    if (found != active_.end() || !context_->log.is_archived(game))
      return self_->send(actor_for(game), std::move(message));
    auto fetch = [&system = self_->system(), context = context_, game,
                  late = std::move(message)](const auto& /*stop*/) mutable {
      try {
        auto fold = std::make_shared<GameFold>(*context, game, context->log.epoch());
        fold->catch_up();
        caf::anon_send(spawn_game(system, context, game, std::move(fold)), std::move(late));
      } catch (const std::exception& error) {
        report(Severity::error, fmt::format("cannot read game {}: {}", number_of(game), error.what()));
      }
    };
    context_->reading_pool.submit(lane, std::move(fetch));
  }

  void pass_on_interruptions() {
    for (const events::Interruption& interruption : context_->turn_clocks.take_interruptions(follower_.mark().epoch)) {
      for (const auto& [game, actor] : active_) self_->send(actor_for(game), interruption);
    }
  }

  void pass_on_each(MovesRequest& request) {
    const auto batch = std::make_shared<MoveBatch>(std::move(request), context_->log);
    for (std::size_t place = 0; const events::PlayMove& move : batch->moves())
      send_to(move.game, Lane::of(move.player), BatchedMove{batch, place++});
  }

  /// The next command respawns the actor. A delayed `JudgeFlag` makes sure that one comes.
  void on_death(const caf::down_msg& down) {
    const auto entry = games_by_actor_.extract(down.source.id());
    if (!entry) return;
    const GameId game = entry.mapped();
    context_->note_death(fmt::format("the actor of game {}", number_of(game)), self_->system().render(down.reason));
    active_.at(game) = nullptr;
    self_->delayed_send(self_, kRetryDelay, JudgeFlag{game, context_->turn_clocks.time().heard_until()});
    ++context_->restarts;
  }

  /// The flags go through this actor's own mailbox, so that they are behind the moves that came before the watermark.
  void check_deadlines() {
    const events::Instant heard_until = context_->turn_clocks.time().heard_until();
    while (const auto game = deadlines_.pop_due(heard_until)) self_->send(self_, JudgeFlag{*game, heard_until});
    set_timer(self_, heard_until, deadlines_);
  }

  GameSupervisorActor::pointer self_;
  ContextPtr context_;
  events::Follower follower_;
  std::unordered_map<GameId, GameActor> active_;
  std::unordered_map<caf::actor_id, GameId> games_by_actor_;
  std::vector<GameId> started_;  ///< Since the last catching up.
  DeadlineQueue<GameId> deadlines_;
};

}  // namespace

GameSupervisorActor spawn_game_supervisor(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<GameSupervisorActor, GameSupervisor>(system, context);
}

}  // namespace hnefatafl::actors
