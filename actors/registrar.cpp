// The actor that owns the accounts and their keys.

#include <fmt/core.h>

#include "actors/runtime/actor_shell.h"
#include "actors/runtime/aggregate.h"
#include "actors/runtime/diagnostics.h"
#include "actors/storage/journal_inbox.h"
#include "events/journal/journal.h"

namespace hnefatafl::actors {
namespace {

using events::Accounts;
using events::Instant;

events::Refusal key_not_stored() {
  return {events::Refusal::Code::unavailable, "The server cannot write to its journal. Your old key still works."};
}

/// A compare-and-swap. These run one at a time, so of two requests with the same key, only one gets a new one.
Answer<Credentials> swap_key(const Credentials& old, const std::string& owner, events::Keyring& keyring,
                             events::Journal* journal) {
  if (keyring.owner_of(old.key) != old.player) return {.refusal = events::unknown_key()};
  try {
    const auto fresh = events::Keyring::make_key(old.player);
    if (journal != nullptr) journal->replace_key(fresh.entry);
    keyring.replace(fresh.entry);
    report(Severity::info, owner + " has a new key");
    return {.value = {old.player, fresh.key}};
  } catch (const std::exception& fault) {
    report(Severity::error, fmt::format("cannot store a new key: {}", fault.what()));
    return {.refusal = key_not_stored()};
  }
}

class Registrar {
 public:
  Registrar(RegistrarActor::pointer self, ContextPtr context)
      : context_(std::move(context)), accounts_(context_->log, context_->clock, log_waker<RegistrarActor>(self)) {}

  RegistrarActor::behavior_type make_behavior() {
    return {
        [this](const RegisterRequest& request) { request.reply(open_account(request.question)); },
        [this](const ReplaceKeyRequest& request) { replace_key(request); },
        [this](LogGrew) { accounts_.catch_up(); },
    };
  }

 private:
  Answer<Credentials> open_account(const events::Register& command) {
    Credentials credentials;
    auto answer = accounts_.execute([&](const Accounts& accounts, Instant /*now*/) {
      const auto owner = command.chosen_key ? context_->keyring.owner_of(*command.chosen_key) : std::nullopt;
      if (owner && number_of(*owner) <= accounts.players.size()) {
        credentials = {*owner, *command.chosen_key};
        const bool is_repeat = accounts.find(command.name) == owner;
        return is_repeat ? events::Decision{}
                         : refuse(events::Refusal::Code::bad_request, "chosenKey is another player's.");
      }
      events::Decision decision = context_->unless_memory_is_full(decide(accounts, command));
      if (!decision.refusal && context_->log.is_writable(accounts_.mark().epoch)) {
        // The key comes before the event, so that the journal never holds an account without it.
        const auto made = events::Keyring::make_key(std::get<events::PlayerRegistered>(decision.events.at(0)).player,
                                                    command.chosen_key.value_or(events::Keyring::random_key()));
        context_->keyring.add(made.entry);
        credentials = {made.entry.player, made.key};
      }
      return decision;
    });
    return {answer.as_of, std::move(answer.refusal), std::move(credentials)};
  }

  /// Keys are not in the log, so a replacement is a journal transaction of its own, and takes effect once on disk.
  void replace_key(const ReplaceKeyRequest& request) {
    events::Keyring& keyring = context_->keyring;
    if (!context_->log.is_writable(accounts_.mark().epoch)) return request.reply({.refusal = key_not_stored()});
    const std::string owner = name_in_log(accounts_.state(), request.question.player);
    if (!context_->journal_inbox) return request.reply(swap_key(request.question, owner, keyring, nullptr));
    context_->journal_inbox->submit([request, owner, &keyring](events::Journal& journal) {
      request.reply(swap_key(request.question, owner, keyring, &journal));
    });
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
