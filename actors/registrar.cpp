// The actor that owns the accounts.

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/aggregate.h"

namespace hnefatafl::actors {
namespace {

using events::Accounts;
using events::Instant;

class Registrar {
 public:
  Registrar(RegistrarActor::pointer /*self*/, ContextPtr context)
      : context_(std::move(context)), accounts_(context_->log, context_->clock) {}

  RegistrarActor::behavior_type make_behavior() {
    return {[this](const RegisterRequest& request) { request.reply(open_account(request.question)); }};
  }

 private:
  Answer<Credentials> open_account(const events::Register& command) {
    Credentials credentials;
    auto answer = accounts_.execute([&](const Accounts& accounts, Instant /*now*/) {
      events::Decision decision = context_->unless_memory_is_full(decide(accounts, command));
      if (!decision.refusal && context_->log.is_writable(accounts_.mark().epoch)) {
        // The key comes before the event, so that the journal never holds an account without it.
        const auto made = events::Keyring::make_key(std::get<events::PlayerRegistered>(decision.events.at(0)).player);
        context_->keyring.add(made.entry);
        credentials = {made.entry.player, made.key};
      }
      return decision;
    });
    return {answer.as_of, std::move(answer.refusal), std::move(credentials)};
  }

  ContextPtr context_;
  Aggregate<Accounts> accounts_;
};

}  // namespace

RegistrarActor spawn_registrar(caf::actor_system& system, const ContextPtr& context) {
  // Done here and not by the actor, so that the house's accounts exist before the first request.
  Aggregate<Accounts> house(context->log, context->clock);
  house.execute([](const Accounts& accounts, Instant /*now*/) { return decide(accounts, events::OpenHouse{}); });
  return spawn_actor<RegistrarActor, Registrar>(system, context);
}

}  // namespace hnefatafl::actors
