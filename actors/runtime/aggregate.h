#pragma once

#include <functional>
#include <utility>

#include "actors/reply.h"
#include "actors/runtime/clock.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {

/// The state of the actor that writes one of the log's topics: a fold of the log, and the way to add to it.
template <class State>
class Aggregate {
 public:
  Aggregate(events::Log& log, const Clock& clock, events::Topic topic, std::function<void()> wake)
      : log_(log), clock_(clock), topic_(topic), follower_(log, events::Head::appended, std::move(wake)) {}

  const State& state() const { return state_; }
  events::Seq cursor() const { return follower_.cursor(); }

  void catch_up() {
    follower_.catch_up(State::kFolds, [this](const events::Recorded& recorded) { evolve(state_, recorded); });
  }

  /// Appends what `decide(state, now)` gives. The state changes only by reading those events back.
  template <class Decide>
  Answer<> execute(Decide decide) {
    for (;;) {
      catch_up();
      const events::Instant now = clock_.now();
      events::Decision decision = decide(std::as_const(state_), now);
      if (!decision.events.empty()) {
        if (!log_.append(topic_, cursor(), decision.events, now)) continue;
        catch_up();
      }
      return {cursor(), std::move(decision.refusal)};
    }
  }

 private:
  events::Log& log_;
  const Clock& clock_;
  events::Topic topic_;
  events::Follower follower_;
  State state_;
};

}  // namespace hnefatafl::actors
