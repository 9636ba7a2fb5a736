"""Asks a bot for its move, and puts the answer in the form that the log keeps."""

import math
from collections.abc import Callable

from . import _core
from ._board import Board
from ._choice import Choice, Clock
from ._move import Move, as_move

Bot = Callable[[Board, Clock], Move | str | Choice]

_RANGES = {
    "depth": (0, _core.LARGEST_SCORE),
    "score": (-_core.LARGEST_SCORE, _core.LARGEST_SCORE),
    "mate": (-_core.LARGEST_SCORE, _core.LARGEST_SCORE),
    "nodes": (0, _core.MOST_NODES),
}


def check_is_bot(choose: object) -> None:
    if not callable(choose):
        raise TypeError(f"choose must be a function, not {choose!r:.50}.")


def ask(choose: Bot, board: Board, clock: Clock) -> Choice:
    """The bot gets a copy, so it need not take back the moves that it tries."""
    answer = choose(board.copy(), clock)
    if isinstance(answer, Choice):
        return answer
    if isinstance(answer, (Move, str)):
        return Choice(as_move(answer))
    raise TypeError(f"A bot must return a Move, text or a Choice, not {answer!r:.50}.")


def assessment_of(choice: Choice) -> dict[str, int]:
    """Whole numbers in the log's ranges, so that no figure gets a move refused."""
    figures = {}
    for name, (lowest, highest) in _RANGES.items():
        value = getattr(choice, name)
        if value is not None and not math.isnan(value):
            figures[name] = round(min(max(float(value), lowest), highest))
    if "mate" in figures:
        figures.pop("score", None)
    return figures
