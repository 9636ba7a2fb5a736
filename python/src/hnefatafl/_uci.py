"""A bot as a UCI engine."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from . import _core
from ._board import Board, Side
from ._choice import USUAL_MOVE_TIME, Choice, Clock
from ._move import as_move
from ._search import share_of_clock
from ._thinking import Bot, ask, assessment_of, check_is_bot

# The part of a fixed time for a move that is given to thinking.
_THINKING_PART = 0.9


def uci(choose: Bot, *, name: str | None = None) -> None:
    """Speaks UCI on standard input and output, until `quit` or the end of the input.

    `name` is the `id name`, by default the script's. What the bot prints goes to
    standard error. An exception from `choose` is not caught.
    """
    check_is_bot(choose)
    with _private_output() as output:
        engine = _Engine(choose, name or Path(sys.argv[0]).stem, output)
        for line in sys.stdin.buffer:
            if not engine.handle(line):
                break
        engine.release_move()


@contextmanager
def _private_output() -> Iterator[TextIO]:
    """Moves the descriptor itself, which also catches C libraries and children."""
    with open(os.dup(1), "w", encoding="utf-8", errors="replace") as output:
        os.dup2(2, 1)
        try:
            yield output
        finally:
            sys.stdout.flush()
            os.dup2(output.fileno(), 1)


class _Engine:
    def __init__(self, choose: Bot, name: str, output: TextIO) -> None:
        self._choose = choose
        self._name = " ".join(name.split())
        self._output = output
        self._board = Board()
        self._held_move: str | None = None

    def handle(self, line: bytes) -> bool:
        """Says whether to go on."""
        try:
            command, value = _core.parse_command(line, self._board.variant)
        except ValueError as fault:
            self._say(f"info string error: {fault}")
            return True
        match command:
            case "uci":
                self._introduce()
            case "isready":
                self._say("readyok")
            case "variant" if value != self._board.variant:
                self._board = Board(variant=value)
            case "position":
                self._board = Board._of(value)
            case "go":
                self.release_move()
                self._held_move = self._think(value)
                if not value["infinite"]:
                    self.release_move()
            case "stop":
                self.release_move()
        return command != "quit"

    def release_move(self) -> None:
        if self._held_move is not None:
            self._say(f"bestmove {self._held_move}")
        self._held_move = None

    def _introduce(self) -> None:
        choices = " var ".join(["hnefatafl", *_core.VARIANTS])
        # The bot may have printed half a line before it called `uci`.
        self._say(f"\nid name {self._name}")
        self._say(f"option name UCI_Variant type combo default {choices}\nuciok")

    def _think(self, limits: dict[str, Any]) -> str:
        """An illegal move is sent too, so that the referee records the true cause."""
        if outcome := self._board.outcome():
            self._say(f"info string the game is over: {outcome.termination}")
            return "0000"
        choice = ask(self._choose, self._board, _clock_for(limits, self._board.turn))
        sys.stdout.flush()
        if info := _info_of(choice):
            self._say(f"info {info}")
        return as_move(choice.move).uci()

    def _say(self, lines: str) -> None:
        print(lines, file=self._output, flush=True)


def _clock_for(limits: dict[str, Any], side: Side) -> Clock:
    def seconds(millis: int | None) -> float:
        return math.inf if millis is None else millis / 1000

    left = seconds(limits["time_left"][side])
    increment = seconds(limits["increment"][side])
    move_time = seconds(limits["move_time"])
    budget = move_time * _THINKING_PART
    if math.isfinite(left):
        budget = min(budget, share_of_clock(left, increment, limits["moves_to_go"]))
    return Clock(
        budget=budget if math.isfinite(budget) else USUAL_MOVE_TIME,
        left=min(left, move_time),
        increment=increment,
        opponent_left=seconds(limits["time_left"][side.opponent]),
        depth=limits["depth"],
        nodes=limits["nodes"],
    )


def _info_of(choice: Choice) -> str:
    labels = {"score": "score cp", "mate": "score mate"}
    words = [f"{labels.get(k, k)} {v}" for k, v in assessment_of(choice).items()]
    if choice.line:
        words += ["pv", *(as_move(move).uci() for move in choice.line)]
    return " ".join(words)
