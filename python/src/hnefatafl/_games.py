"""What a bot knows of its games on a server."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Any

from ._board import ATTACKERS, DEFENDERS, Board, Side, as_side
from ._choice import USUAL_MOVE_TIME, Clock
from ._client import LARGEST_PAGE, Client
from ._search import share_of_clock

# Move overhead: the seconds kept back for a move to reach the server.
_NETWORK_MARGIN = 0.03

# The part of a fixed time for a move that is given to thinking.
_THINKING_PART = 0.75


@dataclass(frozen=True)
class GameResult:
    game_id: int
    side: Side
    opponent: str
    status: str
    end_reason: str
    tournament_id: int | None

    @staticmethod
    def _of(game: dict[str, Any]) -> GameResult:
        """From an item of `ended`, or a `Game` reply."""
        return GameResult(
            game["gameId"],
            as_side(game["yourSide"]),
            game["opponentName"],
            game["status"],
            game["endReason"],
            game["tournamentId"],
        )

    @property
    def points(self) -> float:
        """The bot's: 1 for a win, and 0.5 for a draw."""
        winners = {"attackers_win": ATTACKERS, "defenders_win": DEFENDERS}
        return (
            float(winners[self.status] == self.side) if self.status in winners else 0.5
        )

    def __str__(self) -> str:
        return (
            f"game {self.game_id}: {self.side!s} against {self.opponent}, "
            f"{self.status} by {self.end_reason}"
        )


class Turn:
    """A game that waits for the bot's move, from an item of `turns`."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields
        self.game: int = fields["gameId"]
        self.ply: int = fields["ply"]
        left = fields["timeLeftMs"][fields["yourSide"]] / 1000
        self.deadline: float = time.monotonic() + left - _NETWORK_MARGIN

    def board(self) -> Board:
        """It has the game's moves only in a variant where they matter."""
        fields = self._fields
        board = Board(fields.get("startFen", fields["fen"]), fields["variant"])
        for move in fields.get("moves", []):
            board.push(move)
        return board

    def clock(self, games: int) -> Clock:
        """Any of the games may be waiting by the end, so each has an equal share."""
        fields = self._fields
        left = max(self.deadline - time.monotonic(), 0)
        increment = (fields["incrementMs"] or 0) / 1000
        if fields["incrementMs"] is not None:
            budget = share_of_clock(left, increment, None) / games
        else:
            budget = left * _THINKING_PART / games
            if fields["tournamentId"] is None:
                budget = min(budget, USUAL_MOVE_TIME)
        opponent = str(as_side(fields["yourSide"]).opponent)
        opponent_left = fields["timeLeftMs"][opponent] / 1000
        return Clock(budget, left / games, increment / games, opponent_left / games)


def fetch_active_games(client: Client) -> set[int]:
    name = client.get("Me")["displayName"]
    games: set[int] = set()
    while True:
        page = client.get(
            "Games",
            player=name,
            status="active",
            variant="any",
            limit=LARGEST_PAGE,
            before=min(games, default=None),
        )["games"]
        games.update(game["gameId"] for game in page)
        if len(page) < LARGEST_PAGE:
            return games
