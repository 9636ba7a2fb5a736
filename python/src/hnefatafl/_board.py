"""A game, in the manner of python-chess."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from . import _core, _picture, _search
from ._checks import text_bytes
from ._choice import Clock
from ._move import MOVES, Move, as_move, checked_square


class Side(IntEnum):
    ATTACKERS = 0
    DEFENDERS = 1

    @property
    def opponent(self) -> Side:
        return Side(1 - self)

    def __str__(self) -> str:
        return self.name.lower()


ATTACKERS, DEFENDERS = _SIDES = tuple(Side)


def as_side(side: Side | str) -> Side:
    for each in Side:
        if side == each or str(side).strip().lower() == str(each):
            return each
    raise ValueError(f"side must be attackers or defenders, not {side!r:.50}.")


@dataclass(frozen=True)
class Outcome:
    termination: str
    """As the server's `endReason`, such as "king_escaped"."""
    winner: Side | None

    def result(self) -> str:
        """The attackers' points come first, as White's do in chess."""
        return {ATTACKERS: "1-0", DEFENDERS: "0-1", None: "1/2-1/2"}[self.winner]


class LegalMoves(list[Move]):
    """A list, which also has python-chess's `count()`."""

    def count(self, move: Move | None = None) -> int:
        return len(self) if move is None else super().count(move)

    def __contains__(self, move: object) -> bool:
        return super().__contains__(as_move(move) if isinstance(move, str) else move)


BoardT = TypeVar("BoardT", bound="Board")


class Board:
    """A position, and the moves that led to it. With no FEN, it is the start."""

    def __init__(self, fen: str | None = None, variant: str = "hnefatafl") -> None:
        self._game = _read_game(fen, variant)

    @staticmethod
    def _of(game: _core.Game) -> Board:
        board = Board.__new__(Board)
        board._game = game
        return board

    @property
    def variant(self) -> str:
        return self._game.variant()

    @property
    def turn(self) -> Side:
        return _SIDES[self._game.turn()]

    @property
    def halfmove_clock(self) -> int:
        """The plies since a capture."""
        return self._game.quiet_plies()

    @property
    def fullmove_number(self) -> int:
        return self._game.move_number()

    def fen(self) -> str:
        return self._game.fen()

    def set_fen(self, fen: str) -> None:
        """Forgets the moves."""
        self._game = _read_game(fen, self.variant)

    def reset(self) -> None:
        self._game = _read_game(None, self.variant)

    def key(self) -> int:
        """A 64-bit hash of the pieces, the side to move and the variant."""
        return self._game.key()

    def piece_map(self) -> dict[int, str]:
        """The letter A, D or K for each square that has a piece."""
        return _picture.pieces_of(self._game)

    def piece_at(self, square: int) -> str | None:
        return self.piece_map().get(checked_square(square))

    def pieces(self, side: Side | str) -> list[int]:
        """That side's squares. The king's is among the defenders'."""
        game = self._game
        return game.attackers() if as_side(side) == ATTACKERS else game.defenders()

    def king(self) -> int | None:
        """His square, until he is taken."""
        return next(iter(self._game.kings()), None)

    @property
    def legal_moves(self) -> LegalMoves:
        """A new list, which is empty once the game is over."""
        return LegalMoves([MOVES[action] for action in self._game.legal_actions()])

    def captures(self, move: Move | str) -> list[int]:
        """The squares of the pieces that a legal move would take."""
        move = as_move(move)
        return self._game.captures(move.from_square, move.to_square)

    def is_capture(self, move: Move | str) -> bool:
        return bool(self.captures(move))

    def is_legal(self, move: Move | str) -> bool:
        try:
            self.captures(move)
        except _core.IllegalMoveError:
            return False
        return True

    def parse_uci(self, text: str) -> Move:
        """Raises `IllegalMoveError` unless the move is legal."""
        move = Move.from_uci(text)
        self.captures(move)
        return move

    def push(self, move: Move | str) -> None:
        """Plays a move, or raises `IllegalMoveError` and changes nothing."""
        move = as_move(move)
        self._game.push(move.from_square, move.to_square)

    def push_uci(self, text: str) -> Move:
        move = Move.from_uci(text)
        self.push(move)
        return move

    def pop(self) -> Move:
        """Takes the last move back, or raises `IndexError` if there is none."""
        return MOVES[self._game.pop()]

    def peek(self) -> Move:
        return self.move_stack[-1]

    @property
    def move_stack(self) -> list[Move]:
        """A new list of the moves played on this board."""
        return [MOVES[action] for action in self._game.actions()]

    def outcome(self) -> Outcome | None:
        if (ending := self._game.ending()) is None:
            return None
        winner, reason = ending
        return Outcome(reason, None if winner is None else _SIDES[winner])

    def is_game_over(self) -> bool:
        return self._game.ending() is not None

    def result(self) -> str:
        """As `Outcome.result`, or "*" while the game goes on."""
        return outcome.result() if (outcome := self.outcome()) else "*"

    def search(
        self,
        clock: Clock | None = None,
        *,
        level: int | None = None,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        seed: int | None = None,
    ) -> _search.SearchResult:
        """The house's move, at a `level` from 1 to 5 or else at full strength.

        It ends at the first of its limits, or with none after a million nodes. `time`
        is in seconds, and `seed` chooses a level's noise. Other threads run meanwhile.
        """
        return _search.search(self._game, clock, level, time, depth, nodes, seed)

    def copy(self: BoardT, *, stack: bool = True) -> BoardT:
        """Without the stack of moves, no earlier position counts as repeated."""
        return self._with(self._game.copy() if stack else self._game.from_here())

    def root(self: BoardT) -> BoardT:
        """A copy from before the first move."""
        return self._with(self._game.at_start())

    def _with(self: BoardT, game: _core.Game) -> BoardT:
        board = type(self).__new__(type(self))
        vars(board).update(vars(self), _game=game)
        return board

    def __copy__(self: BoardT) -> BoardT:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        moves = [move.uci() for move in self.move_stack]
        start = self._game.at_start().fen()
        return vars(self) | {"_game": (start, self.variant, moves)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        start, variant, moves = state["_game"]
        game = _core.Game(start.encode(), variant.encode())
        for move in map(Move.from_uci, moves):
            game.push(move.from_square, move.to_square)
        vars(self).update(state, _game=game)

    def __eq__(self, other: object) -> bool:
        """The same variant and FEN, whatever the moves."""
        if not isinstance(other, Board):
            return NotImplemented
        return (self.variant, self.fen()) == (other.variant, other.fen())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}, variant={self.variant!r})"

    def __str__(self) -> str:
        return _picture.as_text(self._game)

    def _repr_svg_(self) -> str:
        return _picture.as_svg(self._game)


def _read_game(fen: str | None, variant: str) -> _core.Game:
    text = None if fen is None else text_bytes("A FEN", fen)
    game = _core.Game(text, text_bytes("variant", variant))
    if not game.kings():
        raise _core.FenError("Bad FEN: there is no king.")
    return game
