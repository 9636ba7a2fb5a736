#include "events/projections/turns.h"

namespace hnefatafl::events {

void evolve(Turns& turns, const Recorded& recorded) {
  const auto due_with = [&turns](const Turn& turn) -> Turns::Due& {
    return turns.players.at(number_of(turn.mover()) - 1);
  };
  on_event(
      recorded.event, [&](const PlayerRegistered& /*registered*/) { turns.players.emplace_back(); },
      [&](const GameStarted& started) {
        if (started.is_on_runner()) return;
        const Turn turn{.game = started.game,
                        .players = {started.seats.attackers.player, started.seats.defenders.player},
                        .tournament = tournament_of(started.origin),
                        .challenge = challenge_of(started.origin),
                        .current = {started.terms.start, started.terms.clock}};
        turns.games[started.game] = due_with(turn).emplace(recorded.seq, turn).first;
      },
      [&](const MovePlayed& played) {
        const auto found = turns.games.find(played.game);
        if (found == turns.games.end()) return;
        auto entry = due_with(found->second->second).extract(found->second);
        Turn& turn = entry.mapped();
        turn.current.apply(played.move, played.captures, played.elapsed);
        turn.last_move = played.move;
        entry.key() = recorded.seq;
        Turns::Due& due = due_with(turn);
        found->second = due.insert(due.end(), std::move(entry));
      },
      [&](const GameEnded& ended) {
        if (const auto entry = turns.games.extract(ended.game)) due_with(entry.mapped()->second).erase(entry.mapped());
      });
}

}  // namespace hnefatafl::events
