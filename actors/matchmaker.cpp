// The actor that owns the queue. It pairs players, and expires the entries of those who have stopped polling.

#include <random>

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/aggregate.h"

namespace hnefatafl::actors {
namespace {

using events::Instant;
using events::PlayerId;
using events::Queue;

class Matchmaker {
 public:
  Matchmaker(MatchmakerActor::pointer self, ContextPtr context)
      : self_(self),
        context_(std::move(context)),
        queue_(context_->log, context_->clock, log_waker<MatchmakerActor>(self), "matchmaker"),
        rng_(context_->seed + context_->restarts) {}

  MatchmakerActor::behavior_type make_behavior() {
    // Polls are not in the log, so after a respawn every entry's lifetime starts again.
    queue_.catch_up();
    for (const auto& [ticket, entry] : queue_.state().entries) keep_alive(entry.wish.player);
    return {
        [this](const JoinRequest& request) { request.reply(execute(request.question, request.question.wish.player)); },
        [this](const PollRequest& request) {
          // A poll is a read to its sender, so it succeeds even if the house's game cannot be recorded.
          request.reply({execute(request.question, request.question.player).as_of});
        },
        [this](const LeaveRequest& request) { request.reply(leave(request.question)); },
        [this](LogGrew) { queue_.catch_up(); },
        [this](TimerFired timer) {
          expiries_.timer_fired(timer.set_for);
          expire_entries();
        },
    };
  }

 private:
  template <class Command>
  Answer<> execute(const Command& command, PlayerId player) {
    expire_entries();
    const engine::Side lot = engine::kSides.at(rng_() % 2);
    auto answer = queue_.execute([&](const Queue& queue, Instant now) {
      events::Decision decision = decide(queue, command, events::QueueContext{context_->settings, now, lot});
      // A poll is exempt from the memory limit: its player is queued already, and is owed a game.
      if (std::is_same_v<Command, events::PollQueue>) return decision;
      return context_->unless_memory_is_full(std::move(decision));
    });
    keep_alive(player);
    return answer;
  }

  Answer<> leave(const events::LeaveQueue& command) {
    return queue_.execute([&](const Queue& queue, Instant /*now*/) { return decide(queue, command); });
  }

  void keep_alive(PlayerId player) {
    if (queue_.state().entry_of(player) == nullptr) return;
    expiries_.set(player, time_.now() + events::kQueueEntryLifetime);
    set_timer(self_, time_.heard_until(), expiries_);
  }

  void expire_entries() {
    while (const auto player = expiries_.pop_due(time_.heard_until())) {
      leave({*player, events::QueueLeft::Reason::expired});
    }
    set_timer(self_, time_.heard_until(), expiries_);
  }

  MatchmakerActor::pointer self_;
  ContextPtr context_;
  const ListeningClock& time_ = context_->turn_clocks.time();
  Aggregate<Queue> queue_;
  DeadlineQueue<PlayerId> expiries_;
  std::mt19937_64 rng_;
};

}  // namespace

MatchmakerActor spawn_matchmaker(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<MatchmakerActor, Matchmaker>(system, context);
}

}  // namespace hnefatafl::actors
