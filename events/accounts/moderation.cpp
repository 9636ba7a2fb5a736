#include "events/accounts/moderation.h"

#include <fmt/core.h>

#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

/// The house has no keys, and its names say its levels.
std::optional<Refusal> check_is_outside_player(const Accounts& accounts, std::string_view name) {
  const auto player = accounts.find(name);
  if (!player) return no_such_player(name);
  if (!accounts.at(*player).house_level) return std::nullopt;
  return Refusal{Refusal::Code::bad_request,
                 fmt::format("{} is a house bot, which has no key and cannot be changed.", accounts.at(*player).name)};
}

}  // namespace

Decision decide(const Accounts& accounts, const IssueKey& command) {
  if (command.creates && !accounts.find(command.name)) {
    Decision decision = decide(accounts, Register{.name = command.name, .kind = command.kind, .by_organiser = true});
    if (!decision.refusal)
      decision.events.emplace_back(KeyIssued{std::get<PlayerRegistered>(decision.events[0]).player, command.act});
    return decision;
  }
  if (auto refusal = check_is_outside_player(accounts, command.name)) return {.refusal = std::move(refusal)};
  return record(KeyIssued{accounts.find(command.name).value(), command.act});
}

Decision decide(const Accounts& accounts, const RenamePlayer& command) {
  const auto player = accounts.find(command.name);
  const auto earlier = accounts.renamed_from(command.name);
  const bool is_repeat = !player && !earlier.empty() && earlier.back().player == accounts.find(command.new_name);
  if (is_repeat) return {};
  if (auto refusal = check_is_outside_player(accounts, command.name)) return {.refusal = std::move(refusal)};
  if (auto refusal = check_name(accounts, command.new_name, player)) return {.refusal = std::move(refusal)};
  std::string name = tidy_name(command.new_name);
  if (name == accounts.at(*player).name) return {};
  return record(PlayerRenamed{*player, std::move(name), command.act});
}

Decision decide(const Accounts& accounts, const BanPlayer& command) {
  if (auto refusal = check_is_outside_player(accounts, command.name)) return {.refusal = std::move(refusal)};
  const PlayerId player = accounts.find(command.name).value();
  if (accounts.bans.contains(player) == command.banned) return {};
  return record(PlayerBanned{player, command.banned, command.act});
}

Decision decide(const Accounts& accounts, const ChangeSettings& command) {
  const Permissions& before = accounts.permissions;
  const Permissions after{command.may_register.value_or(before.may_register),
                          command.may_rate_tournaments.value_or(before.may_rate_tournaments)};
  return after == before ? Decision{} : record(SettingsChanged{after, command.act});
}

}  // namespace hnefatafl::events
