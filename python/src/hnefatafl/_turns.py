"""Has a bot answer its turns, the one nearest its flag first."""

import time
import traceback
from contextlib import suppress
from typing import Any

from ._client import LARGEST_PAGE, Client, Refused, tell
from ._core import IllegalMoveError
from ._games import Turn
from ._move import as_move
from ._thinking import Bot, ask, assessment_of

# After so many seconds of thinking, the moves that are ready are sent.
_BATCH_TIME = 0.005

_TRIES_FOR_A_MOVE = 2
_MOST_RESIGNATIONS_IN_A_ROW = 3

# A move that gets one of these was refused only because its game went on without it.
TOO_LATE = ("game_over", "stale_ply")


class TurnQueue:
    def __init__(self, choose: Bot, client: Client) -> None:
        self._choose = choose
        self._client = client
        # A bot that has yet to make a move is likely broken, so it resigns nothing.
        self._resignations_left = 0
        self.waiting: dict[int, Turn] = {}

    def think(self, games: int) -> list[dict[str, Any]]:
        """Gives a batch for `Moves`. `games` is how many share the bot's time."""
        moves = []
        turns = sorted(self.waiting.values(), key=lambda turn: turn.deadline)
        send_at = time.monotonic() + _BATCH_TIME
        for turn in turns[:LARGEST_PAGE]:
            del self.waiting[turn.game]
            if move := self._move_or_resign(turn, games):
                moves.append(move)
            if time.monotonic() >= send_at:
                break
        return moves

    def _move_or_resign(self, turn: Turn, games: int) -> dict[str, Any] | None:
        for tries_left in reversed(range(_TRIES_FOR_A_MOVE)):
            try:
                move = self._move(turn, games)
                self._resignations_left = _MOST_RESIGNATIONS_IN_A_ROW
                return move
            except Exception:
                if not self._resignations_left:
                    raise
                traceback.print_exc()
                action = "Trying again in" if tries_left else "Resigning"
                tell(f"{action} game {turn.game}, at {turn.board().fen()}")
        self._resignations_left -= 1
        try:
            self._client.post("Resign", gameId=turn.game)
        except Refused as refusal:
            if refusal.code not in TOO_LATE:
                raise
        return None

    def _move(self, turn: Turn, games: int) -> dict[str, Any]:
        board = turn.board()
        choice = ask(self._choose, board, turn.clock(games))
        move = as_move(choice.move)
        request = {"gameId": turn.game, "ply": turn.ply, "move": move.uci()}
        try:
            board.push(move)
        except IllegalMoveError:
            # It is sent all the same, so that the log has the bot's refused moves.
            with suppress(Refused):
                self._client.post("Move", **request)
            raise
        return request | {"assessment": assessment_of(choice) or None}
