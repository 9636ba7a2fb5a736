#pragma once

// What the actors have in common.

#include <caf/actor_system.hpp>
#include <caf/stateful_actor.hpp>
#include <caf/typed_event_based_actor.hpp>

#include <exception>
#include <functional>
#include <optional>
#include <string>

#include "actors/context.h"
#include "actors/runtime/deadline_queue.h"

namespace hnefatafl::actors {

/// Turns an uncaught exception into the reason that the supervisor reports. CAF would print it to standard output.
inline caf::error describe_exception(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::exception& error) {
    return make_error(caf::sec::runtime_error, std::string(error.what()));
  } catch (...) {
    return caf::sec::runtime_error;
  }
}

/// Spawns an actor that is a `State(self, args...)` with a `make_behavior()`. The state goes when the actor exits.
template <class Handle, class State, class... Args>
Handle spawn_actor(caf::actor_system& system, Args... args) {
  struct Holder {
    std::optional<State> state;
  };
  using Self = typename Handle::template stateful_pointer<Holder>;
  const auto start = [](Self self, const Args&... given) -> typename Handle::behavior_type {
    self->set_exception_handler([](std::exception_ptr& thrown) { return describe_exception(thrown); });
    return self->state.state.emplace(self, given...).make_behavior();
  };
  // The arguments are not captured, because CAF dereferences a null pointer when it spawns a function without any.
  return system.spawn(start, std::move(args)...);
}

/// Sends to an actor from any thread, without keeping it alive.
template <class Handle>
class WeakSender {
 public:
  explicit WeakSender(caf::abstract_actor* actor) : address_(actor->address()) {}

  template <class Message>
  void operator()(Message message) const {
    caf::anon_send(caf::actor_cast<Handle>(address_), std::move(message));
  }

 private:
  caf::actor_addr address_;
};

/// Links a pool's job to the actor that waits for it. If the job throws, the actor dies of that, and its successor
/// takes the work up again from the log.
template <class Job>
SearchPool::Job linked_to(caf::abstract_actor* actor, Job job) {
  return [owner = actor->address(), work = std::move(job)](const std::stop_token& stop) mutable {
    try {
      work(stop);
    } catch (...) {
      caf::anon_send(caf::actor_cast<caf::actor>(owner),
                     caf::exit_msg{owner, describe_exception(std::current_exception())});
    }
  };
}

/// The `wake` of an actor's log follower.
template <class Handle>
std::function<void()> log_waker(caf::abstract_actor* actor) {
  return [send = WeakSender<Handle>(actor)] { send(LogGrew{}); };
}

/// Makes sure that a `TimerFired` comes by the first deadline. CAF cannot cancel one delayed message.
template <class Self, class Key>
void set_timer(Self* self, events::Instant now, DeadlineQueue<Key>& deadlines) {
  if (const auto due = deadlines.timer_to_set()) self->delayed_send(self, *due - now, TimerFired{*due});
}

}  // namespace hnefatafl::actors
