"""An environment for learning, which steps many games in one call.

An observation is 5 planes of 9 ranks by 9 files, with a1 at [0, 0]. It is the same for
both sides. The planes are: the attackers; the defenders, without the king; the king;
all 1 if the defenders are to move; and everywhere the plies since a capture, up to 255.

An action is a number below `ACTIONS`. `Move.from_action` and `Move.action` convert.
"""

from typing import NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._board import Board, Side
from ._checks import seed_or_random, text_bytes, whole_number
from ._move import ACTIONS

__all__ = ["ACTIONS", "OBSERVATION_SHAPE", "BatchEnv", "Step", "observe"]

OBSERVATION_SHAPE = (_core.PLANES, 9, 9)

_MOST_GAMES = 100_000
_MOST_RANDOM_PLIES = 40


def observe(board: Board) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """A board's observation and mask, so that a trained network can be a bot."""
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {board!r:.50}.")
    observation = np.empty(OBSERVATION_SHAPE, np.uint8)
    mask = np.empty(ACTIONS, np.bool_)
    _core.observe(board._game, observation, mask)
    return observation, mask


class Step(NamedTuple):
    """New arrays, each with a row for each game.

    Where a game is `done`, its `rewards` are of the game that has ended, and the other
    three show the one that has taken its place.
    """

    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    """Which actions are legal. Every row has at least one."""
    turns: NDArray[np.uint8]
    """The `Side` to move."""
    rewards: NDArray[np.float32]
    """A column for each `Side`: 1 for a win, -1 for a loss, and otherwise 0."""
    done: NDArray[np.bool_]


class BatchEnv:
    """So many games, in which the caller moves for both sides, one ply a step.

    Each begins from the start, or with `book` from one of the balanced openings, and
    then has `random_plies` random moves. The same seed and actions give the same games.
    Other threads run during every call.
    """

    def __init__(
        self,
        games: int,
        variant: str = "hnefatafl",
        *,
        book: bool = False,
        random_plies: int = 0,
        seed: int | None = None,
    ) -> None:
        self._size = whole_number("games", games, 1, _MOST_GAMES)
        self._first_seed: int | None = seed_or_random(seed)
        self._batch = _core.Batch(
            self._size,
            text_bytes("variant", variant),
            bool(book),
            whole_number("random_plies", random_plies, 0, _MOST_RANDOM_PLIES),
            self._first_seed,
        )

    def __len__(self) -> int:
        return self._size

    def reset(self, seed: int | None = None) -> Step:
        """Starts every game anew. With no seed, the random numbers go on."""
        seed = self._first_seed if seed is None else seed_or_random(seed)
        self._first_seed = None
        step = self._empty_step()
        self._batch.reset(seed, step)
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each game, or raises an exception and plays none."""
        chosen = np.asarray(actions)
        if chosen.shape != (self._size,):
            raise ValueError(
                f"actions must have the shape ({self._size},), not {chosen.shape}."
            )
        if chosen.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {chosen.dtype}.")
        step = self._empty_step()
        # A copy, which is contiguous and which no other thread can change.
        self._batch.step(chosen.astype(np.int64), step)
        return step

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn evenly."""
        actions = np.empty(self._size, np.int64)
        self._batch.pick_random_actions(actions)
        return actions

    def board(self, game: int) -> Board:
        """A copy of one game, with its moves since the opening."""
        index = whole_number("game", game, 0, self._size - 1)
        return Board._of(self._batch.game(index))

    def __reduce__(self) -> NoReturn:
        raise TypeError("A BatchEnv cannot be copied or pickled. Seed a new one.")

    def _empty_step(self) -> Step:
        return Step(
            np.empty((self._size, *OBSERVATION_SHAPE), np.uint8),
            np.empty((self._size, ACTIONS), np.bool_),
            np.empty(self._size, np.uint8),
            np.empty((self._size, len(Side)), np.float32),
            np.empty(self._size, np.bool_),
        )
