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
  return {events::Refusal::Code::unavailable, "The server cannot write to its journal. The old key still works."};
}

events::Refusal key_of_another() { return {events::Refusal::Code::bad_request, "chosenKey is another player's."}; }

/// Makes this the player's only key, once it is on disk.
Answer<Credentials> store_key(const Credentials& fresh, const std::string& owner, events::Keyring& keyring,
                              events::Journal* journal) {
  try {
    const events::Keyring::Entry entry = events::Keyring::make_key(fresh.player, fresh.key).entry;
    if (journal != nullptr) journal->replace_key(entry);
    keyring.replace(entry);
    report(Severity::info, owner + " has a new key");
    return {.value = fresh};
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
        [this](const IssueKeyRequest& request) { issue_key(request); },
        [this](const RenameRequest& request) { request.reply(moderate(request.question, request.question.new_name)); },
        [this](const BanRequest& request) { request.reply(moderate(request.question, request.question.name)); },
        [this](const SettingsRequest& request) { request.reply(execute(request.question)); },
        [this](LogGrew) { accounts_.catch_up(); },
    };
  }

 private:
  template <class Command>
  Answer<> execute(const Command& command) {
    return accounts_.execute([&](const Accounts& accounts, Instant /*now*/) { return decide(accounts, command); });
  }

  /// Answers with the player who has that name afterwards.
  template <class Command>
  Answer<events::PlayerId> moderate(const Command& command, const std::string& name) {
    Answer<> answer = execute(command);
    return {answer.as_of, std::move(answer.refusal), accounts_.state().find(name).value_or(events::PlayerId{})};
  }

  /// A key can be known before its account is stored, and is nobody's until then.
  std::optional<events::PlayerId> owner_of(const std::optional<std::string>& key) const {
    const auto owner = key ? context_->keyring.owner_of(*key) : std::nullopt;
    return owner && number_of(*owner) <= accounts_.state().players.size() ? owner : std::nullopt;
  }

  /// Decides a command that gives a player a key, and fills in who that is. If the key is a new account's, it comes
  /// before the event, so that the journal never holds an account without it.
  template <class Command>
  Answer<> give_key(const Command& command, Credentials& given) {
    given.key = command.chosen_key.value_or(events::Keyring::random_key());
    return accounts_.execute([&](const Accounts& accounts, Instant /*now*/) {
      const auto player = accounts.find(command.name);
      given.player = player.value_or(events::PlayerId{});
      if (const auto owner = owner_of(command.chosen_key))
        return owner == player ? events::Decision{} : events::Decision{.refusal = key_of_another()};
      if (player) return decide(accounts, command);
      events::Decision decision = context_->unless_memory_is_full(decide(accounts, command));
      if (!decision.refusal && context_->log.is_writable(accounts_.mark().epoch)) {
        given.player = std::get<events::PlayerRegistered>(decision.events.at(0)).player;
        context_->keyring.add(events::Keyring::make_key(given.player, given.key).entry);
      }
      return decision;
    });
  }

  Answer<Credentials> open_account(const events::Register& command) {
    Credentials given;
    Answer<> answer = give_key(command, given);
    return {answer.as_of, std::move(answer.refusal), std::move(given)};
  }

  /// The event is stored before an existing account's key, so that no key changes unrecorded.
  void issue_key(const IssueKeyRequest& request) {
    Credentials given;
    Answer<> answer = give_key(request.question, given);
    if (answer.refusal || owner_of(given.key) == given.player)
      return request.reply({answer.as_of, std::move(answer.refusal), std::move(given)});
    with_journal([reply = request.reply, given, as_of = answer.as_of,
                  owner = name_in_log(accounts_.state(), given.player), &log = context_->log,
                  &keyring = context_->keyring](events::Journal* journal) {
      if (log.was_dropped(as_of)) return reply({as_of, key_not_stored()});
      if (keyring.owner_of(given.key).value_or(given.player) != given.player) return reply({as_of, key_of_another()});
      Answer<Credentials> stored = store_key(given, owner, keyring, journal);
      stored.as_of = as_of;
      reply(std::move(stored));
    });
  }

  /// A compare-and-swap: of two requests with the same key, only one gets a new one.
  void replace_key(const ReplaceKeyRequest& request) {
    if (!context_->log.is_writable(accounts_.mark().epoch)) return request.reply({.refusal = key_not_stored()});
    with_journal([request, owner = name_in_log(accounts_.state(), request.question.player),
                  &keyring = context_->keyring](events::Journal* journal) {
      const Credentials& old = request.question;
      if (keyring.owner_of(old.key) != old.player) return request.reply({.refusal = events::unknown_key()});
      request.reply(store_key({old.player, events::Keyring::random_key()}, owner, keyring, journal));
    });
  }

  /// Keys are not in the log, so a change to one is a journal transaction of its own. These jobs run one at a time.
  void with_journal(const auto& job) {
    if (!context_->journal_inbox) return job(nullptr);
    context_->journal_inbox->submit([job](events::Journal& journal) { job(&journal); });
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
