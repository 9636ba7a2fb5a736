#pragma once

#include <functional>
#include <utility>

#include "actors/reply.h"
#include "actors/runtime/clock.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {

/// The command loop, with optimistic concurrency: if another writer appended first, it catches up and decides again.
/// `catch_up()` folds the new events and gives the last one's mark, so state changes only by reading the log back.
template <class CatchUp, class Decide>
Answer<> decide_and_append(events::Log& log, const Clock& clock, CatchUp catch_up, Decide decide,
                           events::Waking waking = events::Waking::at_once) {
  for (;;) {
    const events::Mark seen = catch_up();
    const events::Instant now = clock.now();
    events::Decision decision = decide(now);
    if (decision.events.empty()) return {seen, std::move(decision.refusal)};
    if (const auto last = log.append(seen, decision.events, now, waking)) {
      catch_up();
      return {{*last, seen.epoch}, std::move(decision.refusal)};
    }
    if (!log.is_writable(seen.epoch)) {
      return {seen, events::Refusal{events::Refusal::Code::unavailable,
                                    "The server cannot write to its journal. Nothing has changed, and no clock runs."}};
    }
  }
}

/// An aggregate whose stream is one of the log's topics: its state, folded from the log, and its command loop.
template <class State>
class Aggregate {
 public:
  /// `wake` and `name` are its follower's. One that lives for a moment needs neither.
  Aggregate(
      events::Log& log, const Clock& clock, std::function<void()> wake = [] {}, std::string_view name = {},
      events::EventTypes waking = State::kFolds)
      : log_(log),
        clock_(clock),
        waking_(waking),
        follower_(log, events::Head::appended, std::move(wake), name),
        state_(events::state_at<State>(*follower_.snapshot())) {}

  const State& state() const { return state_; }
  events::Mark mark() const { return follower_.mark(); }

  events::Mark catch_up() {
    follower_.catch_up(State::kFolds, waking_, [this](const events::Recorded& recorded) { evolve(state_, recorded); });
    return mark();
  }

  /// Carries out `decide(state, now)`.
  template <class Decide>
  Answer<> execute(Decide decide) {
    return decide_and_append(
        log_, clock_, [this] { return catch_up(); }, [&](events::Instant now) { return decide(state(), now); });
  }

 private:
  events::Log& log_;
  const Clock& clock_;
  events::EventTypes waking_;
  events::Follower follower_;
  State state_;
};

}  // namespace hnefatafl::actors
