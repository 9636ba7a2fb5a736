#include "events/tournament/attendance.h"

namespace hnefatafl::events {

void evolve(Attendance& attendance, const Recorded& recorded) {
  on_event(
      recorded.event, [&](const PlayerRegistered& /*registered*/) { attendance.last_moves.push_back(0); },
      [&](const GameStarted& started) {
        if (started.is_on_runner()) return;
        attendance.turns[started.game] = {started.seats[started.side_at(0)].player,
                                          started.seats[started.side_at(1)].player, recorded.seq, started.side_at(0)};
      },
      [&](const MovePlayed& played) {
        const auto found = attendance.turns.find(played.game);
        if (found == attendance.turns.end()) return;
        Attendance::Turn& turn = found->second;
        attendance.last_moves.at(number_of(turn.mover) - 1) = recorded.seq;
        turn = {turn.opponent, turn.mover, recorded.seq, opponent_of(turn.side)};
      },
      [&](const GameEnded& ended) { attendance.turns.erase(ended.game); });
}

}  // namespace hnefatafl::events
