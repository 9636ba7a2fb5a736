"""One game against a house level, as a Gymnasium environment.

Importing this registers it, so `gymnasium.make("hnefatafl.gym:Hnefatafl-v0")` works.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._board import Board, Side, as_side
from ._checks import whole_number
from ._move import ACTIONS, Move
from .env import OBSERVATION_SHAPE, BatchEnv, observe

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "hnefatafl.gym needs Gymnasium: pip install gymnasium", name=missing.name
    ) from missing

__all__ = ["HouseEnv"]

Observation = NDArray[np.uint8]


class _LegalActions(gymnasium.spaces.Discrete):
    """Samples among the legal actions, unless it is given a mask or chances."""

    def __init__(self) -> None:
        super().__init__(ACTIONS)
        self.legal: NDArray[np.int8] | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:
            return super().sample(mask, probability)
        return super().sample(self.legal if mask is None else mask)


class HouseEnv(gymnasium.Env[Observation, int]):
    """The agent plays `side`, by default the one that begins in the variant.

    A step is its move and the house's answer. Its reward is 1 for a win, -1 for a loss
    and otherwise 0. Observations, actions and openings are those of `hnefatafl.env`.

    Gymnasium wants every action of the space to be playable, so an illegal one loses
    the game, and `info["error"]` says why. With `strict` it raises `IllegalMoveError`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(
        self,
        level: int = 2,
        variant: str = "hnefatafl",
        side: Side | str | None = None,
        *,
        book: bool = False,
        random_plies: int = 0,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode must be 'ansi', not {render_mode!r:.50}.")
        self.render_mode = render_mode
        self.level = whole_number("level", level, 1, _core.LEVELS)
        self.board = Board(variant=variant)
        self.side = self.board.turn if side is None else as_side(side)
        self._book, self._random_plies = book, random_plies
        self._strict = strict
        self._is_playing = False
        self._opening(seed=0)  # Checks its arguments now.
        highest = np.ones(OBSERVATION_SHAPE, np.uint8)
        highest[-1] = 255
        self.observation_space = gymnasium.spaces.Box(0, highest, dtype=np.uint8)
        self.action_space = self._actions = _LegalActions()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._is_playing = False
        while not self._is_playing:  # The house may win from a random opening at once.
            self.board = self._opening(self._draw_seed())
            self._let_house_move()
            self._is_playing = not self.board.is_game_over()
        return self._observe()

    def step(
        self, action: int
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("No game is under way. Call reset().")
        try:
            self.board.push(Move.from_action(action))
        except _core.IllegalMoveError as fault:
            error = f"Action {action}: {fault}"
            if self._strict:
                raise _core.IllegalMoveError(error) from None
            return self._end(self.side.opponent, end_reason="illegal_move", error=error)
        self._let_house_move()
        if outcome := self.board.outcome():
            return self._end(outcome.winner, end_reason=outcome.termination)
        observation, info = self._observe()
        return observation, 0.0, False, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return observe(self.board)[1]

    def render(self) -> Any:
        return str(self.board) if self.render_mode == "ansi" else None

    def _draw_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _opening(self, seed: int) -> Board:
        variant, plies = self.board.variant, self._random_plies
        batch = BatchEnv(1, variant, book=self._book, random_plies=plies, seed=seed)
        return batch.board(0)

    def _let_house_move(self) -> None:
        if self.board.turn != self.side and not self.board.is_game_over():
            answer = self.board.search(level=self.level, seed=self._draw_seed())
            self.board.push(answer.move)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observation, mask = observe(self.board)
        self._actions.legal = mask.astype(np.int8)
        return observation, {"action_mask": mask.astype(np.int8)}

    def _end(
        self, winner: Side | None, **how: str
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._is_playing = False
        observation, info = self._observe()
        reward = 0.0 if winner is None else 1.0 if winner == self.side else -1.0
        return observation, reward, True, False, info | how


gymnasium.register("Hnefatafl-v0", entry_point="hnefatafl.gym:HouseEnv")
