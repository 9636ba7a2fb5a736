// The actor that owns the queue and the challenges. It pairs players, and expires what nobody has taken up.

#include <random>

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/aggregate.h"

namespace hnefatafl::actors {
namespace {

using events::Challenges;
using events::Instant;
using events::PlayerId;
using events::Queue;

class Matchmaker {
 public:
  Matchmaker(MatchmakerActor::pointer self, ContextPtr context)
      : self_(self),
        context_(std::move(context)),
        queue_(context_->log, context_->clock, log_waker<MatchmakerActor>(self), "matchmaker"),
        challenges_(context_->log, context_->clock, log_waker<MatchmakerActor>(self), "challenges",
                    events::EventTypes::of<events::PlayerBanned>()),
        rng_(context_->seed + context_->restarts) {}

  MatchmakerActor::behavior_type make_behavior() {
    // Polls are not in the log, so after a respawn every entry's lifetime starts again.
    queue_.catch_up();
    for (const auto& [ticket, entry] : queue_.state().entries) keep_alive(entry.wish.player);
    expire_challenges();
    return {
        [this](const JoinRequest& request) { request.reply(execute(request.question, request.question.wish.player)); },
        [this](const PollRequest& request) {
          // A poll is a read to its sender, so it succeeds even if the house's game cannot be recorded.
          request.reply({execute(request.question, request.question.player).as_of});
        },
        [this](const LeaveRequest& request) { request.reply(leave(request.question)); },
        [this](const ChallengeRequest& request) { request.reply(issue(request.question)); },
        [this](const AcceptRequest& request) { request.reply(answer(request.question, request.question.challenge)); },
        [this](const DeclineRequest& request) { request.reply(answer(request.question, request.question.challenge)); },
        [this](LogGrew) {
          queue_.catch_up();
          expire_challenges();
        },
        [this](TimerFired timer) {
          expiries_.timer_fired(timer.set_for);
          expire_entries();
          next_expiry_.timer_fired(timer.set_for);
          expire_challenges();
        },
    };
  }

 private:
  template <class Command>
  Answer<> execute(const Command& command, PlayerId player) {
    expire_entries();
    const engine::Side lot = draw_side();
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

  engine::Side draw_side() { return engine::kSides.at(rng_() % 2); }

  Answer<events::Challenge> issue(const events::IssueChallenge& command) {
    events::ChallengeId id{};
    return carry_out(id, [&](const Challenges& all, const events::ChallengeContext& given) {
      const events::Challenge* same = same_rematch(all, command.offer, given.now);
      id = same != nullptr ? same->id() : events::ChallengeId{number_of(all.last) + 1};
      return context_->unless_memory_is_full(decide(all, command, given));
    });
  }

  template <class Command>
  Answer<events::Challenge> answer(const Command& command, events::ChallengeId id) {
    return carry_out(id, [&](const Challenges& all, const events::ChallengeContext& given) {
      if (std::is_same_v<Command, events::DeclineChallenge>) return decide(all, command, given);
      return context_->unless_memory_is_full(decide(all, command, given));
    });
  }

  /// Gives the challenge as the decision has left it. `id` is read after that.
  template <class Decide>
  Answer<events::Challenge> carry_out(const events::ChallengeId& id, Decide decide_on) {
    expire_challenges();
    const engine::Side lot = draw_side();
    Answer<> done = challenges_.execute([&](const Challenges& all, Instant now) { return decide_on(all, {now, lot}); });
    watch_next_expiry();
    const events::Challenge* after = challenges_.state().find(id);
    return {done.as_of, std::move(done.refusal), after != nullptr ? *after : events::Challenge{}};
  }

  /// One append at a time, so that a flood of expiries holds up no request. The timer brings the next.
  void expire_challenges() {
    const Answer<> done = challenges_.execute(
        [](const Challenges& all, Instant now) { return decide(all, events::ExpireChallenges{}, {now}); });
    // Otherwise the journal is failing, and its recovery starts another matchmaker.
    if (!done.refusal) watch_next_expiry();
  }

  void watch_next_expiry() {
    const auto& expiries = challenges_.state().by_expiry;
    if (expiries.empty()) return;
    const Instant now = context_->clock.now();
    next_expiry_.set({}, std::clamp(expiries.begin()->first, now, now + events::kLongestChallengeLifetime));
    set_timer(self_, now, next_expiry_);
  }

  MatchmakerActor::pointer self_;
  ContextPtr context_;
  const ListeningClock& time_ = context_->turn_clocks.time();
  Aggregate<Queue> queue_;
  Aggregate<Challenges> challenges_;
  DeadlineQueue<std::monostate> next_expiry_;  ///< Of a challenge.
  DeadlineQueue<PlayerId> expiries_;
  std::mt19937_64 rng_;
};

}  // namespace

MatchmakerActor spawn_matchmaker(caf::actor_system& system, const ContextPtr& context) {
  return spawn_actor<MatchmakerActor, Matchmaker>(system, context);
}

}  // namespace hnefatafl::actors
