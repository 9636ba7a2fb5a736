#include "events/tournament/adjudication.h"

#include <cassert>

namespace hnefatafl::events {

engine::Outcome forfeit_by(engine::BySide<bool> has_left) {
  assert(has_left.attackers || has_left.defenders);
  if (has_left.attackers && has_left.defenders) return {engine::Status::draw, engine::EndReason::forfeit};
  return {loss_for(has_left.attackers ? engine::Side::attackers : engine::Side::defenders), engine::EndReason::forfeit};
}

void queue_adjudication(Tournaments& all, GameId id, const Tournaments::ActiveGame& game) {
  const Tournament& tournament = all[game.tournament];
  const Entrant& attackers = tournament.entrants[game.places.attackers];
  const Entrant& defenders = tournament.entrants[game.places.defenders];
  const std::set<PlayerId>& removed = tournament.steering.removed;
  // One who only leaves a ladder plays on.
  const auto forfeits = [&](const Entrant& entrant) {
    return tournament.is_ladder() ? removed.contains(entrant.player) || all.at(entrant.player).is_banned
                                  : entrant.withdrawn;
  };
  if (tournament.is_over()) {
    all.pending_adjudications.try_emplace(id, Adjudicate{{engine::Status::draw, engine::EndReason::cancelled}});
  } else if (forfeits(attackers) || forfeits(defenders)) {
    all.pending_adjudications.try_emplace(
        id, Adjudicate{forfeit_by({forfeits(attackers), forfeits(defenders)}),
                       removed.contains(attackers.player) || removed.contains(defenders.player)});
  }
}

void queue_adjudications(Tournaments& all, const Tournament& tournament) {
  if (tournament.games_active == 0) return;
  for (const auto& [id, game] : all.games) {
    if (game.tournament == tournament.id) queue_adjudication(all, id, game);
  }
}

void queue_forfeit_if_banned(Tournaments& all, GameId id) {
  const auto found = all.attendance.turns.find(id);
  if (found == all.attendance.turns.end() || all.games.contains(id)) return;
  const Attendance::Turn& turn = found->second;
  engine::BySide<bool> is_banned;
  is_banned[turn.side] = all.at(turn.mover).is_banned;
  is_banned[opponent_of(turn.side)] = all.at(turn.opponent).is_banned;
  if (is_banned.attackers || is_banned.defenders)
    all.pending_adjudications.try_emplace(id, Adjudicate{forfeit_by(is_banned)});
}

}  // namespace hnefatafl::events
