#include "events/accounts/checks.h"

#include "engine/util/ascii.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {

void check_structure(const LogState& before, const PlayerRegistered& registered) {
  if (number_of(registered.player) != before.accounts.players.size() + 1) {
    throw BadRecord("the next playerId is {}", before.accounts.players.size() + 1);
  }
  if (registered.name.size() > kLongestStoredName || name_key(registered.name).empty()) {
    throw BadRecord("the name is blank or longer than {} bytes", kLongestStoredName);
  }
  if (before.accounts.find(registered.name)) throw BadRecord("the name {} is taken", engine::quote(registered.name));
  std::optional<int> level_of_name;
  for (int level = 1; level <= kHouseLevels; ++level) {
    if (name_key(registered.name) == name_key(house_name(level))) level_of_name = level;
  }
  if (registered.house_level != level_of_name) throw BadRecord("houseLevel N and the name House-N go together");
}

void check_rules(const AuditState& before, const PlayerRegistered& registered) {
  if (registered.house_level) return;
  const Decision decision = decide(before.log.accounts, Register{registered.name});
  if (decision.refusal) throw BadRecord("{}", decision.refusal->message);
}

}  // namespace hnefatafl::events
