"""Squares and moves. A square is a number: a1 is 0, b1 is 1 and i9 is 80."""

from __future__ import annotations

from dataclasses import dataclass

from . import _core
from ._checks import text_bytes, whole_number

SQUARES = range(81)
ACTIONS = len(_core.ACTION_SQUARES)

_NAMES = [file + rank for rank in "123456789" for file in "abcdefghi"]


def checked_square(value: int) -> int:
    return whole_number("A square", value, 0, 80)


def square(file: int, rank: int) -> int:
    """Files and ranks count from 0."""
    return whole_number("rank", rank, 0, 8) * 9 + whole_number("file", file, 0, 8)


def square_file(square: int) -> int:
    return checked_square(square) % 9


def square_rank(square: int) -> int:
    return checked_square(square) // 9


def square_name(square: int) -> str:
    return _NAMES[checked_square(square)]


def parse_square(name: str) -> int:
    tidy = text_bytes("A square's name", name).decode().strip().lower()
    if tidy not in _NAMES:
        raise ValueError(f"{name!r:.50} is not a square from a1 to i9.")
    return _NAMES.index(tidy)


@dataclass(frozen=True, slots=True)
class Move:
    from_square: int
    to_square: int

    def __post_init__(self) -> None:
        checked_square(self.from_square)
        checked_square(self.to_square)

    @staticmethod
    def from_uci(text: str) -> Move:
        """Reads e2d2, E2D2 or e2-d2."""
        return Move(*_core.parse_move(text_bytes("A move", text)))

    @staticmethod
    def from_action(action: int) -> Move:
        return MOVES[whole_number("An action", action, 0, ACTIONS - 1)]

    @property
    def action(self) -> int:
        """Its number in `hnefatafl.env`."""
        if self not in _ACTION_OF:
            raise _core.IllegalMoveError(f"{self} is not along a rank or a file.")
        return _ACTION_OF[self]

    def uci(self) -> str:
        return _NAMES[self.from_square] + _NAMES[self.to_square]

    def __str__(self) -> str:
        return self.uci()

    def __repr__(self) -> str:
        return f"Move.from_uci('{self}')"


# By action. They are made once, so that listing the legal moves builds none.
MOVES = [Move(*squares) for squares in _core.ACTION_SQUARES]
_ACTION_OF = {move: action for action, move in enumerate(MOVES)}


def as_move(move: Move | str) -> Move:
    if isinstance(move, Move):
        return move
    if isinstance(move, str):
        return Move.from_uci(move)
    raise TypeError(f"A move must be a Move or text such as 'e2d2', not {move!r:.50}.")
