#include "events/accounts/accounts.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/util/ascii.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

PlayerId id_after(std::size_t players) { return PlayerId{static_cast<std::uint32_t>(players + 1)}; }

Refusal bad_name(std::string_view cause) {
  return {Refusal::Code::bad_request,
          fmt::format("A name needs 1 to {} characters and no control character; this one {}.", kLongestName, cause)};
}

void index_name(Accounts& accounts, PlayerId player) {
  const std::string& name = accounts.at(player).name;
  if (!accounts.by_name_key.emplace(name_key(name), player).second) accounts.lookalikes.emplace(name, player);
}

void rename(Accounts& accounts, const PlayerRenamed& renamed, Seq seq) {
  const std::string former = std::exchange(accounts.players.at(number_of(renamed.player) - 1).name, renamed.name);
  if (accounts.lookalikes.erase(former) == 0) accounts.by_name_key.erase(name_key(former));
  accounts.by_former_key[name_key(former)].push_back({seq, renamed.player});
  index_name(accounts, renamed.player);
}

}  // namespace

std::string house_name(int level) { return fmt::format("House-{}", level); }

std::optional<PlayerId> Accounts::find(std::string_view name) const {
  if (name.size() > kLongestStoredName || !is_utf8(name)) return std::nullopt;
  if (const auto lookalike = lookalikes.find(name); lookalike != lookalikes.end()) return lookalike->second;
  const auto found = by_name_key.find(name_key(name));
  if (found == by_name_key.end()) return std::nullopt;
  return found->second;
}

std::optional<PlayerId> Accounts::find_exactly(std::string_view name) const {
  const auto player = find(name);
  return player && at(*player).name == name ? player : std::nullopt;
}

std::span<const Accounts::Renaming> Accounts::renamed_from(std::string_view name) const {
  if (name.size() > kLongestStoredName || !is_utf8(name)) return {};
  const auto found = by_former_key.find(name_key(name));
  return found == by_former_key.end() ? std::span<const Renaming>() : found->second;
}

std::string name_in_log(const Accounts& accounts, PlayerId player) {
  if (number_of(player) > accounts.players.size()) return fmt::format("player {}", number_of(player));
  return fmt::format("\"{}\" (player {})", printable(accounts.at(player).name), number_of(player));
}

void evolve(Accounts& accounts, const Recorded& recorded) {
  on_event(
      recorded.event,
      [&](const PlayerRegistered& registered) {
        accounts.players.push_back(registered);
        index_name(accounts, registered.player);
      },
      [&](const PlayerRenamed& renamed) { rename(accounts, renamed, recorded.seq); },
      [&](const PlayerBanned& ban) {
        accounts.bans.erase(ban.player);
        if (ban.banned) accounts.bans.emplace(ban.player, ban.act);
      },
      [&](const SettingsChanged& changed) { accounts.permissions = changed.permissions; });
}

void use_latest_names(Recorded& recorded, const Accounts& latest) {
  if (latest.by_former_key.empty()) return;
  if (auto* registered = std::get_if<PlayerRegistered>(&recorded.event))
    registered->name = latest.at(registered->player).name;
  if (auto* renamed = std::get_if<PlayerRenamed>(&recorded.event)) renamed->name = latest.at(renamed->player).name;
  auto* created = std::get_if<TournamentCreated>(&recorded.event);
  if (created == nullptr) return;
  // A name in the rules follows the first player to lose it after that.
  const auto update = [&](std::string& name) {
    const auto renamings = latest.renamed_from(name);
    const auto next = std::ranges::upper_bound(renamings, recorded.seq, {}, &Accounts::Renaming::seq);
    if (next != renamings.end()) name = latest.at(next->player).name;
  };
  std::ranges::for_each(created->rules.invited, update);
  if (created->rules.candidate) update(*created->rules.candidate);
}

Refusal no_such_player(std::string_view name) {
  return {Refusal::Code::not_found, fmt::format("There is no player named {}.", engine::quote(name))};
}

std::optional<Refusal> check_not_banned(const Accounts& accounts, PlayerId player) {
  const auto ban = accounts.bans.find(player);
  if (ban == accounts.bans.end()) return std::nullopt;
  const std::optional<std::string>& reason = ban->second.reason;
  return Refusal{Refusal::Code::forbidden, "The organiser has banned you" + (reason ? ": " + *reason : ".")};
}

std::optional<Refusal> check_name(const Accounts& accounts, std::string_view typed, std::optional<PlayerId> player) {
  if (!is_utf8(typed)) return bad_name("is not UTF-8");
  if (typed.size() > kLongestStoredName) return bad_name(fmt::format("has {}", count_characters(typed)));
  const std::string name = tidy_name(typed);
  if (name_key(name).empty()) return bad_name("is blank");
  if (count_characters(name) > kLongestName) return bad_name(fmt::format("has {}", count_characters(name)));
  if (const auto control = find_control_character(name))
    return bad_name(fmt::format("holds U+{:04X}", static_cast<std::uint32_t>(*control)));
  const auto owner = accounts.find(name);
  if (!owner || owner == player) return std::nullopt;
  const PlayerRegistered& holder = accounts.at(*owner);
  return Refusal{Refusal::Code::name_taken, fmt::format("The name {} is {}.", holder.name,
                                                        holder.house_level ? "reserved for the house" : "taken")};
}

Decision decide(const Accounts& accounts, const OpenHouse& /*command*/) {
  Decision decision;
  for (int level = 1; level <= kHouseLevels; ++level) {
    if (std::ranges::find(accounts.players, level, &PlayerRegistered::house_level) != accounts.players.end()) continue;
    std::string name = house_name(level);
    for (int number = 2; accounts.find(name); ++number) name = fmt::format("{} ({})", house_name(level), number);
    const PlayerId player = id_after(accounts.players.size() + decision.events.size());
    decision.events.emplace_back(PlayerRegistered{player, name, PlayerKind::ai, level});
  }
  return decision;
}

Decision decide(const Accounts& accounts, const Register& command) {
  if (auto refusal = check_name(accounts, command.name)) return {.refusal = std::move(refusal)};
  if (!command.by_organiser && !accounts.permissions.may_register)
    return refuse(Refusal::Code::forbidden, "Registration is closed. Ask the organiser for a key.");
  if (!command.by_organiser && !accounts.renamed_from(command.name).empty())
    return refuse(Refusal::Code::name_taken, "The organiser has retired that name.");
  return record(PlayerRegistered{id_after(accounts.players.size()), tidy_name(command.name), command.kind});
}

}  // namespace hnefatafl::events
