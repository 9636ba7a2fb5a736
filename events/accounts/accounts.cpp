#include "events/accounts/accounts.h"

#include <fmt/core.h>

#include <algorithm>

#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

PlayerId id_after(std::size_t players) { return PlayerId{static_cast<std::uint32_t>(players + 1)}; }

Decision refuse_name(std::string_view cause) {
  return refuse(
      Refusal::Code::bad_request,
      fmt::format("A name needs 1 to {} characters and no control character; this one {}.", kLongestName, cause));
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

std::string name_in_log(const Accounts& accounts, PlayerId player) {
  if (number_of(player) > accounts.players.size()) return fmt::format("player {}", number_of(player));
  return fmt::format("\"{}\" (player {})", printable(accounts.at(player).name), number_of(player));
}

void evolve(Accounts& accounts, const Recorded& recorded) {
  on_event(recorded.event, [&](const PlayerRegistered& registered) {
    accounts.players.push_back(registered);
    if (!accounts.by_name_key.emplace(name_key(registered.name), registered.player).second)
      accounts.lookalikes.emplace(registered.name, registered.player);
  });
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
  if (!is_utf8(command.name)) return refuse_name("is not UTF-8");
  if (command.name.size() > kLongestStoredName)
    return refuse_name(fmt::format("has {}", count_characters(command.name)));
  const std::string name = tidy_name(command.name);
  if (name_key(name).empty()) return refuse_name("is blank");
  if (count_characters(name) > kLongestName) return refuse_name(fmt::format("has {}", count_characters(name)));
  if (const auto control = find_control_character(name)) {
    return refuse_name(fmt::format("holds U+{:04X}", static_cast<std::uint32_t>(*control)));
  }
  if (const auto owner = accounts.find(name)) {
    const PlayerRegistered& holder = accounts.at(*owner);
    return refuse(Refusal::Code::name_taken, fmt::format("The name {} is {}.", holder.name,
                                                         holder.house_level ? "reserved for the house" : "taken"));
  }
  return record(PlayerRegistered{id_after(accounts.players.size()), name, command.kind});
}

}  // namespace hnefatafl::events
