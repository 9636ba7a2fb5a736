#include "events/accounts/checks.h"

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

void check_can_be_named(const LogState& before, PlayerId player, const std::string& name) {
  if (name.size() > kLongestStoredName) throw BadRecord("the name is longer than {} bytes", kLongestStoredName);
  // An export tells players apart by name.
  if (before.accounts.find_exactly(name).value_or(player) != player)
    throw BadRecord("the name {} is taken", engine::quote(name));
}

}  // namespace

void check_structure(const LogState& before, const PlayerRegistered& registered) {
  if (number_of(registered.player) != before.accounts.players.size() + 1) {
    throw BadRecord("the next playerId is {}", before.accounts.players.size() + 1);
  }
  check_can_be_named(before, registered.player, registered.name);
}

void check_structure(const LogState& before, const KeyIssued& issued) { before.check_known(issued.player); }

void check_structure(const LogState& before, const PlayerRenamed& renamed) {
  before.check_known(renamed.player);
  check_can_be_named(before, renamed.player, renamed.name);
}

void check_structure(const LogState& before, const PlayerBanned& ban) { before.check_known(ban.player); }

void check_structure(const LogState& /*before*/, const SettingsChanged& /*changed*/) {}

void check_rules(const AuditState& before, const PlayerRegistered& registered) {
  if (const auto refusal = check_name(before.log.accounts, registered.name)) throw BadRecord("{}", refusal->message);
  const auto level = registered.house_level;
  if (level && (*level < 1 || before.queue.house.contains(*level) || !registered.name.starts_with(house_name(*level))))
    throw BadRecord("houseLevel N is for one bot, whose name begins with House-N");
}

void check_rules(const AuditState& before, const PlayerRenamed& renamed) {
  if (const auto refusal = check_name(before.log.accounts, renamed.name, renamed.player))
    throw BadRecord("{}", refusal->message);
}

void check_rules(const AuditState& before, const PlayerBanned& ban) {
  if (before.log.accounts.bans.contains(ban.player) == ban.banned)
    throw BadRecord("the player is {}", ban.banned ? "banned already" : "not banned");
}

}  // namespace hnefatafl::events
