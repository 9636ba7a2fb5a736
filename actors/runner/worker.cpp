#include "actors/runner/worker.h"

#include "actors/runner/wire.h"
#include "actors/runtime/actor_shell.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

class WorkerState {
 public:
  WorkerState(WorkerActor::pointer self, CoordinatorActor coordinator, GameRunnerPool* runners, RunCallbacks callbacks)
      : self_(self), coordinator_(std::move(coordinator)), runners_(*runners), callbacks_(std::move(callbacks)) {}

  WorkerActor::behavior_type make_behavior() {
    self_->set_down_handler(
        [this](const caf::down_msg& /*down*/) { end("the connection to the coordinator is lost"); });
    self_->monitor(coordinator_);
    self_->send(coordinator_, Enlist{static_cast<std::uint32_t>(runners_.count()), runners_.engine_names()});
    self_->send(self_, Tick{});
    return {
        [this](Assignment& game) {
          const auto report = [from = caf::actor_cast<WorkerActor>(self_), to = coordinator_](
                                  events::ReportGame played) { caf::send_as(from, to, std::move(played)); };
          runners_.play(std::move(game), report, callbacks_.on_end);
        },
        [this](const Farewell& farewell) {
          end(farewell.fault.empty() ? ""
                                     : "the coordinator turned this worker away: " + events::printable(farewell.fault));
        },
        [this](Tick) {
          self_->send(coordinator_, Heartbeat::value);
          self_->delayed_send(self_, kHeartbeat, Tick{});
        },
    };
  }

 private:
  void end(const std::string& fault) {
    callbacks_.on_end(fault);
    self_->quit();
  }

  WorkerActor::pointer self_;
  CoordinatorActor coordinator_;
  GameRunnerPool& runners_;
  RunCallbacks callbacks_;
};

}  // namespace

struct Worker::Actor {
  WorkerActor handle;
};

Worker::Worker(caf::actor_system& actor_system, const Coordinator::Actor& coordinator, GameRunnerPool& runners,
               RunCallbacks callbacks)
    : runners_(runners), actor_(std::make_unique<Actor>()) {
  actor_->handle =
      spawn_actor<WorkerActor, WorkerState>(actor_system, coordinator.handle, &runners, std::move(callbacks));
}

Worker::~Worker() {
  runners_.stop();
  caf::anon_send_exit(actor_->handle, caf::exit_reason::user_shutdown);
}

}  // namespace hnefatafl::actors
