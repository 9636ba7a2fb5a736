"""A bot on a server."""

import os
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from . import _core
from ._account import name_key, sign_in
from ._board import Board, Side, as_side
from ._checks import text_bytes, whole_number
from ._client import Client, Refused, tell
from ._games import GameResult
from ._seeking import Wishes
from ._session import NewLog, Session
from ._thinking import Bot, check_is_bot

_LARGEST_COUNT = 2**32 - 2


def play(
    choose: Bot,
    server: str = "http://127.0.0.1:8080",
    *,
    name: str,
    variant: str = "hnefatafl",
    games: int | None = None,
    level: int | None = None,
    side: Side | str | None = None,
    tournament: int | None = None,
    ladder: bool = False,
    version: str | None = None,
    accept: str | Iterable[str] = (),
    queue: bool = True,
    key_file: str | os.PathLike[str] | None = None,
    registration_code: str | None = None,
) -> list[GameResult]:
    """Plays every game of the player `name`, and gives their results when it stops.

    It looks for games of `variant` in the queue, where `level` asks for a house bot and
    `side` for a side; or else in a `tournament`, or on the standing `ladder` as
    `version`. It takes challenges and invitations from the names in `accept`, or from
    "anyone". With `queue=False` it plays only what comes.

    It stops after `games` of those that it looks for, at the tournament's end, or on
    Ctrl-C, but first finishes the games under way. A second Ctrl-C stops it at once.
    """
    check_is_bot(choose)
    text_bytes("name", name)
    text_bytes("server", server)
    for what, value, highest in [
        ("games", games, _LARGEST_COUNT),
        ("tournament", tournament, _LARGEST_COUNT),
        ("level", level, _core.LEVELS),
    ]:
        if value is not None:
            whole_number(what, value, 1, highest)
    wishes = Wishes(
        variant=Board(variant=variant).variant,
        queue=queue and not tournament and not ladder,
        level=None if level is None else int(level),
        side=None if side is None else str(as_side(side)),
        tournament=None if tournament is None else int(tournament),
        ladder=ladder,
        version=None if version is None else str(version),
        accept=frozenset(
            map(name_key, [accept] if isinstance(accept, str) else accept)
        ),
    )
    if tournament and (ladder or games):
        raise ValueError("tournament goes with neither ladder nor games.")
    if not wishes.queue and (wishes.level or wishes.side):
        raise ValueError("level and side are only for games from the queue.")
    file = None if key_file is None else Path(key_file).expanduser()

    with closing(Client(server)) as client:
        client.reach()
        progress = _Progress(games)
        while True:
            sign_in(client, name, file, registration_code)
            session = Session(choose, client, wishes, progress.note)
            try:
                with progress.winding_down_on_interrupt(client):
                    session.run(progress.has_had_enough)
                return progress.results
            except BaseException as fault:
                is_forgotten = (
                    isinstance(fault, Refused) and fault.code == "unauthorized"
                )
                if not (is_forgotten or isinstance(fault, NewLog)):
                    session.abandon()
                    raise
            tell("The server has forgotten this bot. It may have no --data.")


class _Progress:
    """What outlasts a server that forgets: the results, and whether to go on."""

    def __init__(self, games: int | None) -> None:
        self.results: list[GameResult] = []
        self._games_left = games
        self._is_interrupted = False

    def note(self, result: GameResult, is_sought: bool) -> None:
        self.results.append(result)
        if is_sought and self._games_left:
            self._games_left -= 1

    def has_had_enough(self) -> bool:
        if self._is_interrupted:
            tell("Finishing the games under way. Ctrl-C again stops at once.")
        return self._is_interrupted or self._games_left == 0

    @contextmanager
    def winding_down_on_interrupt(self, client: Client) -> Iterator[None]:
        """Only the main thread gets signals, and a program's own handler is left."""

        def interrupt(*_: object) -> None:
            if self._is_interrupted or client.is_down:
                raise KeyboardInterrupt
            self._is_interrupted = True

        if (
            threading.current_thread() is not threading.main_thread()
            or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
        ):
            yield
            return
        signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)
