#include "events/queue/checks.h"

namespace hnefatafl::events {
namespace {

void check_free(const Queue& queue, PlayerId player) {
  if (const auto game = queue.active_game_of(player)) throw BadRecord("a player is still in game {}", number_of(*game));
}

/// A ban can land between a decision and its event.
bool may_be_queued(const AuditState& before, PlayerId player) {
  return before.queue.entry_of(player) != nullptr || before.ever_banned.contains(player);
}

}  // namespace

void check_structure(const LogState& before, const QueueJoined& joined) { before.check_known(joined.player); }

void check_structure(const LogState& before, const QueueLeft& left) { before.check_known(left.player); }

void check_rules(const AuditState& before, const QueueJoined& joined) { check_free(before.queue, joined.player); }

void check_rules(const AuditState& before, const QueueLeft& left) {
  if (!may_be_queued(before, left.player)) throw BadRecord("the player is not in the queue");
}

void check_origin(const AuditState& before, const GameStarted& started, const QueueOrigin& /*origin*/) {
  for (const engine::Side side : engine::kSides) {
    const PlayerId player = started.seats[side].player;
    check_free(before.queue, player);
    if (!before.queue.at(player).is_house && !may_be_queued(before, player))
      throw BadRecord("the player of the {} is not in the queue", name_of(side));
    if (const Queue::Entry* entry = before.queue.entry_of(player);
        entry != nullptr && entry->wish.variant != started.variant())
      throw BadRecord("the player of the {} has asked for another variant", name_of(side));
  }
}

}  // namespace hnefatafl::events
