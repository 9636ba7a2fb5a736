"""The house's search, and its way of sharing out a clock."""

import math
from dataclasses import dataclass

from . import _core
from ._checks import seed_or_random, whole_number
from ._choice import Choice, Clock
from ._move import MOVES, Move

_USUAL_NODES = 1_000_000
_MOST_MILLIS = 2**32 - 1


@dataclass(frozen=True)
class SearchResult(Choice):
    """A `Choice` of the house's, whose move is never text."""

    move: Move


def _millis(seconds: float) -> int:
    return int(min(max(seconds * 1000, 0), _MOST_MILLIS))


def share_of_clock(left: float, increment: float, moves_to_go: int | None) -> float:
    return _core.share_of_clock(_millis(left), _millis(increment), moves_to_go) / 1000


def search(
    game: _core.Game,
    clock: Clock | None,
    level: int | None,
    time: float | None,
    depth: int | None,
    nodes: int | None,
    seed: int | None,
) -> SearchResult:
    if time is not None and not time >= 0:
        raise ValueError(f"time must be 0 seconds or more, not {time}.")
    if clock is not None:
        if not isinstance(clock, Clock):
            raise TypeError(f"clock must be a Clock, not {clock!r:.50}.")
        depth = clock.depth if depth is None else depth
        nodes = clock.nodes if nodes is None else nodes
        # A limit of depth or nodes alone gives the same move on every machine.
        if math.isfinite(clock.left) or (clock.depth is None and clock.nodes is None):
            time = clock.budget if time is None else min(time, clock.budget)
    if time is None and depth is None and nodes is None:
        nodes = _USUAL_NODES
    actions, *figures = _core.search(
        game,
        0 if level is None else whole_number("level", level, 1, _core.LEVELS),
        seed_or_random(seed),
        None if depth is None else whole_number("depth", depth, 1, _core.DEEPEST),
        None if nodes is None else whole_number("nodes", nodes, 1, 2**64 - 1),
        None if time is None else _millis(time),
    )
    line = tuple(MOVES[action] for action in actions)
    score, mate, depth, nodes = figures
    return SearchResult(line[0], score, mate, depth, nodes, line)
