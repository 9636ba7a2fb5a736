#!/usr/bin/env python3
"""Compares the speed of the batched environment with the example engine's rules.

Usage: PYTHONPATH=build/python /usr/bin/python3 tests/bench/environment.py

Both play the same recorded random games, on one thread, and are timed in CPU time. In
a step the example lists the legal moves, makes one and looks for the end. The
environment also checks the move, and writes an observation and a mask. Exits with 1 if
the target is missed.
"""

import io
import os
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Or idle threads would add to the CPU time.

from hnefatafl import Move  # noqa: E402
from hnefatafl.env import BatchEnv  # noqa: E402

TARGET = 100
TARGET_SIZE = 256
SIZES = (1, 16, TARGET_SIZE, 4096)
ROUNDS = 7
PLIES = 500
EXAMPLE_GAMES = 8
SEED = 1

sys.stdin = io.StringIO()  # The example reads commands until its input ends.
EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/engine.py"))


def record(games: int) -> list[Any]:
    """The actions of each step."""
    env = BatchEnv(games, seed=SEED)
    env.reset()
    steps = []
    for _ in range(PLIES):
        steps.append(env.random_actions())
        env.step(steps[-1])
    return steps


def example_run() -> Callable[[], int]:
    """A seed gives a batch's first games the same moves whatever its size."""
    moves, play, set_up = EXAMPLE["moves"], EXAMPLE["play"], EXAMPLE["set_up"]
    corners, enemies = EXAMPLE["CORNERS"], EXAMPLE["ENEMIES"]
    start = set_up(["position", "startpos"])
    games = [
        [Move.from_action(action).uci() for action in actions]
        for actions in zip(*record(EXAMPLE_GAMES))
    ]

    def run() -> int:
        for game in games:
            (board, own), quiet = start, 0
            for move in game:
                if move not in list(moves(board, own)):
                    sys.exit(f"The two disagree about {move}.")
                before, board, own = board, play(board, move), enemies[own[0]]
                quiet = quiet + 1 if len(board) == len(before) else 0
                has_escaped = any(corner in board for corner in corners)
                if has_escaped or "K" not in board.values() or quiet == 50:
                    (board, own), quiet = start, 0
        return EXAMPLE_GAMES * PLIES

    return run


def batch_run(games: int, draws_moves: bool = False) -> Callable[[], int]:
    env, steps = BatchEnv(games), record(games)

    def run() -> int:
        env.reset(SEED)
        for actions in steps:
            # As in a learner's loop, each result is kept until the next is made.
            step = env.step(env.random_actions() if draws_moves else actions)
        return len(step.done) * PLIES

    return run


def steps_a_second(run: Callable[[], int]) -> float:
    began = time.process_time()
    return run() / (time.process_time() - began)


def main() -> int:
    runs = {"docs/examples/engine.py": example_run()}
    runs |= {f"a batch of {size}": batch_run(size) for size in SIZES}
    runs[f"{TARGET_SIZE}, with random_actions"] = batch_run(TARGET_SIZE, True)
    rounds = [[steps_a_second(run) for run in runs.values()] for _ in range(ROUNDS)]
    ratios = {}
    for place, name in enumerate(runs):
        speed = median(speeds[place] for speeds in rounds)
        ratios[name] = median(speeds[place] / speeds[0] for speeds in rounds)
        print(f"{name:26} {speed:12,.0f} steps/s {ratios[name]:7.1f} times")
    is_met = ratios[f"a batch of {TARGET_SIZE}"] >= TARGET
    verdict = "met" if is_met else "MISSED"
    print(f"At least {TARGET} times in a batch of {TARGET_SIZE}: {verdict}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
