// The root actor. It respawns the actors that fill a role when they die or the log's epoch ends, and stops them when it
// is stopped.

#include <fmt/core.h>

#include <array>
#include <unordered_map>

#include "actors/runtime/actor_shell.h"
#include "events/log/follower.h"

namespace hnefatafl::actors {
namespace {

constexpr std::array<std::string_view, kRoles.size()> kRoleNames{
    "registrar", "matchmaker", "rating board", "game supervisor", "house player", "tournament director"};

void fill(Role role, caf::actor_system& system, const ContextPtr& context) {
  context->visit(role, [&](auto& address) { address.respawn(system, context); });
}

class Supervisor {
 public:
  Supervisor(SupervisorActor::pointer self, ContextPtr context, events::Epoch epoch)
      : self_(self),
        context_(std::move(context)),
        epoch_(epoch),
        follower_(context_->log, events::Head::committed, log_waker<SupervisorActor>(self)) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  ~Supervisor() {
    for (const Role role : kRoles) context_->visit(role, [](auto& address) { address.close(); });
  }

  SupervisorActor::behavior_type make_behavior() {
    self_->set_down_handler([this](const caf::down_msg& down) { on_death(down); });
    for (const Role role : kRoles) watch(role);
    follow_epoch();
    return {[this](Respawn respawn) { replace(respawn.role); }, [this](LogGrew) { follow_epoch(); }};
  }

 private:
  /// An actor may have folded events that a failed journal write has dropped, or have work that had to wait.
  void follow_epoch() {
    follower_.skip_to_head(events::EventTypes::none());
    const events::Epoch epoch = context_->log.epoch();
    if (std::exchange(epoch_, epoch) == epoch) return;
    for (const Role role : kRoles) replace(role);
  }

  void watch(Role role) {
    std::erase_if(roles_by_actor_, [role](const auto& entry) { return entry.second == role; });
    context_->visit(role, [&](const auto& address) {
      const auto actor = address.get();
      self_->monitor(actor);
      roles_by_actor_.emplace(actor->id(), role);
    });
  }

  void on_death(const caf::down_msg& down) {
    const auto entry = roles_by_actor_.extract(down.source.id());
    if (!entry) return;
    const Role role = entry.mapped();
    context_->note_death(fmt::format("the {}", kRoleNames.at(static_cast<std::size_t>(role))),
                         self_->system().render(down.reason));
    const auto last = last_respawn_.find(role);
    if (last == last_respawn_.end() || self_->clock().now() - last->second >= kRetryDelay) return replace(role);
    self_->delayed_send(self_, kRetryDelay, Respawn{role});
  }

  void replace(Role role) {
    fill(role, self_->system(), context_);
    watch(role);
    last_respawn_[role] = self_->clock().now();
    ++context_->restarts;
  }

  SupervisorActor::pointer self_;
  ContextPtr context_;
  events::Epoch epoch_;
  events::Follower follower_;  ///< No event wakes it, but a new epoch does.
  std::unordered_map<caf::actor_id, Role> roles_by_actor_;
  std::unordered_map<Role, caf::actor_clock::time_point> last_respawn_;
};

}  // namespace

SupervisorActor spawn_supervisor(caf::actor_system& system, const ContextPtr& context) {
  const events::Epoch epoch = context->log.epoch();
  // Filled here and not by the actor, so that a request sent right after this call has somewhere to go.
  for (const Role role : kRoles) fill(role, system, context);
  return spawn_actor<SupervisorActor, Supervisor>(system, context, epoch);
}

}  // namespace hnefatafl::actors
