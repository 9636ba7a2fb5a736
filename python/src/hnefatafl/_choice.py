"""What a bot is told, and what it answers."""

import math
from dataclasses import dataclass

from ._move import Move

# In seconds. A game from the queue allows minutes, which no opponent wants to wait.
USUAL_MOVE_TIME = 1.0


@dataclass(frozen=True)
class Clock:
    """The limits on one move. Times are in seconds, from when the bot is called.

    A bot that has many games under way is told of one game's share of each time.
    """

    budget: float = USUAL_MOVE_TIME
    """How long to think, so that the time lasts."""
    left: float = math.inf
    """When the game would be lost on time."""
    increment: float = 0.0
    opponent_left: float = math.inf
    depth: int | None = None
    nodes: int | None = None


@dataclass(frozen=True)
class Choice:
    """A move with the figures of the search behind it, which the log keeps."""

    move: Move | str
    score: float | None = None
    """For the side that moves: 0 is even, and 400 stands for 85% of the points."""
    mate: int | None = None
    """In place of a score: the moves to a forced win, or negative for a loss."""
    depth: int | None = None
    nodes: int | None = None
    line: tuple[Move, ...] = ()
    """The play that is expected, beginning with `move`."""
