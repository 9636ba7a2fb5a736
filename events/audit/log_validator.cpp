#include "events/audit/log_validator.h"

#include <cassert>

#include "engine/util/ascii.h"
#include "events/accounts/checks.h"
#include "events/challenges/checks.h"
#include "events/game/checks.h"
#include "events/log/event_store.h"
#include "events/queue/checks.h"
#include "events/ratings/checks.h"
#include "events/tournament/checks.h"
#include "events/voiding/checks.h"

namespace hnefatafl::events {

void LogValidator::admit(const Recorded& recorded, const EventVisitor& visit) {
  try {
    check(recorded);
  } catch (const BadRecord& fault) {
    throw does_not_follow(recorded, fault.what());
  }
  visit(recorded);
  evolve(state_, recorded);
}

PlayerId LogValidator::player_named(std::string_view name) {
  // The two that start the game may differ only in letter case.
  const bool is_seating = state_.only_game && state_.games == 0;
  if (const auto player = is_seating ? state_.accounts.find_exactly(name) : state_.accounts.find(name)) return *player;
  if (!state_.has_games_alone()) throw BadRecord("no player named {} has registered", engine::quote(name));
  return add_guest(std::string(name));
}

PlayerId LogValidator::add_guest(std::string name) {
  assert(state_.has_games_alone());
  if (name.size() > kLongestStoredName) throw BadRecord("a name is longer than {} bytes", kLongestStoredName);
  const PlayerId player{static_cast<std::uint32_t>(state_.accounts.players.size() + 1)};
  evolve(state_.accounts, {0, {}, PlayerRegistered{player, std::move(name)}});
  return player;
}

void LogValidator::check(const Recorded& recorded) const {
  const bool may_go_back = state_.is_selection && std::holds_alternative<GameStarted>(recorded.event);
  if (state_.is_partial() ? recorded.seq <= state_.last_seq && !may_go_back : recorded.seq != state_.last_seq + 1) {
    throw BadRecord("event {}{} should come here", state_.last_seq + 1, state_.is_partial() ? " or later" : "");
  }
  if (state_.only_game && game_of(recorded.event) != state_.only_game) {
    throw BadRecord("this log is of game {} alone", number_of(*state_.only_game));
  }
  if (state_.is_selection && !may_go_back && game_of(recorded.event) != GameId{state_.games})
    throw BadRecord("this log has games alone, one after another");
  if (state_.only_tournament && !may_be_in_log_of(*state_.only_tournament, recorded.event))
    throw BadRecord("this log is of tournament {} alone", number_of(*state_.only_tournament));
  if (recorded.time < Instant{} || recorded.time > EventStore::kLatestTime) {
    throw BadRecord("its time is not between the years 1970 and 2527");
  }
  on_event(recorded.event, [this](const auto& typed) { check_structure(state_, typed); });
  if (const Act* act = act_in(recorded.event); act != nullptr && act->creator) state_.check_known(*act->creator);
}

}  // namespace hnefatafl::events
