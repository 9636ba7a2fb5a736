#include "events/accounts/checks.h"

#include "engine/util/ascii.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const PlayerRegistered& registered) {
  if (number_of(registered.player) != before.accounts.players.size() + 1) {
    throw BadRecord("the next playerId is {}", before.accounts.players.size() + 1);
  }
  if (registered.name.size() > kLongestStoredName)
    throw BadRecord("the name is longer than {} bytes", kLongestStoredName);
  // An export tells players apart by name.
  if (before.accounts.find_exactly(registered.name))
    throw BadRecord("the name {} is taken", engine::quote(registered.name));
}

void check_rules(const AuditState& before, const PlayerRegistered& registered) {
  const Decision decision = decide(before.log.accounts, Register{registered.name});
  if (decision.refusal) throw BadRecord("{}", decision.refusal->message);
  const auto level = registered.house_level;
  if (level && (*level < 1 || before.queue.house.contains(*level) || !registered.name.starts_with(house_name(*level))))
    throw BadRecord("houseLevel N is for one bot, whose name begins with House-N");
}

}  // namespace hnefatafl::events
