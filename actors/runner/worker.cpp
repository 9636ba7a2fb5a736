#include "actors/runner/worker.h"

#include <fmt/core.h>
#include <unistd.h>

#include <climits>

#include "actors/runner/wire.h"
#include "actors/runtime/actor_shell.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

class WorkerState {
 public:
  WorkerState(WorkerActor::pointer self, CoordinatorActor coordinator, GameRunnerPool* runners, RunCallbacks callbacks)
      : self_(self), coordinator_(std::move(coordinator)), runners_(*runners), callbacks_(std::move(callbacks)) {}

  WorkerActor::behavior_type make_behavior() {
    self_->set_down_handler(
        [this](const caf::down_msg& /*down*/) { end("the connection to the coordinator is lost"); });
    self_->monitor(coordinator_);
    self_->send(coordinator_, Enlist{static_cast<std::uint32_t>(runners_.count()), host_name(), runners_.identities()});
    self_->send(self_, Tick{});
    return {
        [this](Assignment& game) {
          const auto report = [from = caf::actor_cast<WorkerActor>(self_), to = coordinator_](
                                  events::ReportGame played) { caf::send_as(from, to, std::move(played)); };
          const auto give_up = [from = caf::actor_cast<WorkerActor>(self_), to = coordinator_,
                                on_end = callbacks_.on_end](const std::string& fault) {
            on_end(fault);
            caf::send_as(from, to, Farewell{fault.substr(0, fault.find('\n'))});
          };
          runners_.play(std::move(game), report, give_up);
        },
        [this](const Pulse& pulse) {
          timeout_ = pulse.timeout;
          since_pulse_ = {};
        },
        [this](const Farewell& farewell) {
          end(farewell.fault.empty() ? ""
                                     : "the coordinator turned this worker away: " + events::printable(farewell.fault));
        },
        // Ticks are counted, and not the time, so that a worker that was itself suspended blames nobody.
        [this](Tick) {
          since_pulse_ += kHeartbeat;
          if (coordinator_->node() != self_->node() && since_pulse_ > timeout_)
            return end(fmt::format("the coordinator has been silent for {:g} s",
                                   std::chrono::duration<double>(timeout_).count()));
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
  events::Millis timeout_ = kUsualWorkerTimeout;
  events::Millis since_pulse_{};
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
