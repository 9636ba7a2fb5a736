#include "actors/tables/worker.h"

#include "actors/runtime/actor_shell.h"
#include "actors/tables/wire.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

class Steward {
 public:
  Steward(WorkerActor::pointer self, CoordinatorActor coordinator, Tables* tables, Listener listener)
      : self_(self), coordinator_(std::move(coordinator)), tables_(*tables), listener_(std::move(listener)) {}

  WorkerActor::behavior_type make_behavior() {
    self_->set_down_handler(
        [this](const caf::down_msg& /*down*/) { end("the connection to the coordinator is lost"); });
    self_->monitor(coordinator_);
    self_->send(coordinator_, Enlist{static_cast<std::uint32_t>(tables_.count()), tables_.engine_names()});
    self_->send(self_, Tick{});
    return {
        [this](Assignment& game) {
          const auto report = [from = caf::actor_cast<WorkerActor>(self_), to = coordinator_](
                                  events::ReportGame played) { caf::send_as(from, to, std::move(played)); };
          tables_.play(std::move(game), report, listener_.on_end);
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
    listener_.on_end(fault);
    self_->quit();
  }

  WorkerActor::pointer self_;
  CoordinatorActor coordinator_;
  Tables& tables_;
  Listener listener_;
};

}  // namespace

struct Worker::Actor {
  WorkerActor handle;
};

Worker::Worker(caf::actor_system& actor_system, const Coordinator::Actor& coordinator, Tables& tables,
               Listener listener)
    : tables_(tables), actor_(std::make_unique<Actor>()) {
  actor_->handle = spawn_actor<WorkerActor, Steward>(actor_system, coordinator.handle, &tables, std::move(listener));
}

Worker::~Worker() {
  tables_.stop();
  caf::anon_send_exit(actor_->handle, caf::exit_reason::user_shutdown);
}

}  // namespace hnefatafl::actors
