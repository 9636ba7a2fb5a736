"""A bot's one loop: it sends a batch of moves, gets turns and news, and thinks."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ._client import LARGEST_PAGE, Client, Refused, printable, tell
from ._games import GameResult, Turn, fetch_active_games
from ._seeking import Offers, QueuePlace, TournamentEntry, Wishes
from ._thinking import Bot
from ._turns import TOO_LATE, TurnQueue

# In seconds: the longest wait for a turn, and how often the queue is polled.
_UPKEEP_PERIOD = 0.5


class NewLog(Exception):
    """The server has started again without the games that it had."""


class Session:
    """The play on one log, with one key.

    `on_result` is told of each game that ends, and whether it is of the kind sought.
    """

    def __init__(
        self,
        choose: Bot,
        client: Client,
        wishes: Wishes,
        on_result: Callable[[GameResult, bool], None],
    ) -> None:
        self._client = client
        self._wishes = wishes
        self._on_result = on_result
        self._turns = TurnQueue(choose, client)
        self._queue = QueuePlace(client, wishes)
        self._offers = Offers(client, wishes)
        self._entry: TournamentEntry | None = None
        self._is_entry_over = False
        self._games: set[int] = set()
        self._checked_off: set[int] = set()
        self._last_to_finish: int | None = None  # Set once it begins nothing new.
        self._next_upkeep = 0.0
        self._log_id = ""
        self._after = 0
        self._retries = 0

    def run(self, has_had_enough: Callable[[], bool]) -> None:
        # The cursor is from before the first game, so that the end of none is missed.
        news = self._client.post("Moves", moves=[], **self._terms())
        self._log_id, self._after = news["logId"], news["next"]
        if self._wishes.tournament or self._wishes.ladder:
            self._entry = TournamentEntry(self._client, self._wishes)
        self._games = fetch_active_games(self._client)
        self._fetch_turns_again()
        has_game_ended = False
        while True:
            if self._last_to_finish is None:
                if has_had_enough() or self._is_entry_over:
                    self._begin_finishing()
                else:
                    self._seek(news, has_game_ended)
            if self._last_to_finish is not None and not self._games:
                return self._report_end()
            news = self._exchange(self._turns.think(max(len(self._games), 1)))
            has_game_ended = self._take_endings(news)

    def abandon(self) -> None:
        """Stops seeking if the server can be told at once, and names what is left."""
        self._client.stop_retrying()
        with suppress(Refused, ConnectionError):
            self._stop_seeking()
        _tell_of_games_left(self._games)

    def _terms(self) -> dict[str, object]:
        return {"variant": self._wishes.variant, "legalMoves": "false"}

    def _exchange(self, moves: list[dict[str, Any]]) -> Any:
        wait = 0 if self._turns.waiting else _UPKEEP_PERIOD
        news = self._client.post(
            "Moves", moves=moves, after=self._after, wait=wait, **self._terms()
        )
        if news["logId"] != self._log_id:
            raise NewLog
        self._after = news["next"]
        self._take_turns(news)
        refusals = [result for result in news["results"] if not result["ok"]]
        for refusal in refusals:
            if refusal["code"] not in (*TOO_LATE, "unavailable"):
                raise Refused(refusal["error"], refusal["code"])
        has_lost_moves = any(each["code"] == "unavailable" for each in refusals)
        if has_lost_moves or self._retries != self._client.retries:
            self._fetch_turns_again()
        return news

    def _take_turns(self, news: dict[str, Any]) -> None:
        for turn in map(Turn, news["turns"]):
            if self._last_to_finish is None or turn.game <= self._last_to_finish:
                self._games.add(turn.game)
                self._turns.waiting[turn.game] = turn

    def _fetch_turns_again(self) -> None:
        """After a fault, moves may have been lost, and clocks have started afresh."""
        self._retries = self._client.retries
        self._turns.waiting.clear()
        after = 0
        while True:
            page = self._client.get("Turns", after=after, **self._terms())
            self._take_turns(page)
            if len(page["turns"]) < LARGEST_PAGE:
                return
            after = page["next"]

    def _take_endings(self, news: dict[str, Any]) -> bool:
        """Says whether any game has ended."""
        ended = [g for g in news["ended"] if g["gameId"] not in self._checked_off]
        if not news["endedComplete"]:
            if self._queue.is_waiting:
                self._poll_queue()
            told = {game["gameId"] for game in ended}
            missed = self._games - told - fetch_active_games(self._client)
            self._checked_off |= missed
            ended += [self._client.get("Game", gameId=game) for game in sorted(missed)]
        for game in ended:
            self._note_end(GameResult._of(game))
        return bool(ended)

    def _note_end(self, result: GameResult) -> None:
        game, entry = result.game_id, self._entry
        if self._queue.is_waiting:
            self._poll_queue()  # Its game may have begun and ended since the last look.
        self._games.discard(game)
        self._turns.waiting.pop(game, None)
        is_from_queue = game == self._queue.game
        if is_from_queue:
            self._queue.game = None
        if game == self._offers.game:
            self._offers.game = None
        is_of_entry = entry is not None and result.tournament_id == entry.id
        # A tournament's games are summed up at its end.
        if not (entry and is_of_entry and not entry.is_ladder):
            print(printable(str(result)), flush=True)
        is_sought = is_of_entry if entry else is_from_queue or not self._wishes.queue
        self._on_result(result, is_sought)

    def _seek(self, news: dict[str, Any], has_game_ended: bool) -> None:
        self._offers.answer(news, has_game_ended)
        is_due = time.monotonic() >= self._next_upkeep
        if is_due:
            self._next_upkeep = time.monotonic() + _UPKEEP_PERIOD
        queue = self._queue
        if (
            self._wishes.queue
            and queue.game is None
            and (is_due or not queue.is_waiting)
        ):
            self._poll_queue()
        if self._offers.game:
            self._games.add(self._offers.game)
        if self._entry and is_due and not self._games:
            self._is_entry_over = self._entry.is_over()

    def _poll_queue(self) -> None:
        self._queue.poll()
        if self._queue.game:
            self._games.add(self._queue.game)

    def _stop_seeking(self) -> None:
        self._queue.leave()
        if self._entry:
            self._entry.leave_if_ladder()

    def _begin_finishing(self) -> None:
        """A tournament goes on starting games, so only those of now are finished."""
        self._stop_seeking()
        self._games |= fetch_active_games(self._client)
        self._last_to_finish = max(self._games, default=0)

    def _report_end(self) -> None:
        if self._entry and (self._entry.is_ladder or self._entry.is_over()):
            self._entry.print_rank()
        elif self._entry:
            tell(f"Still in tournament {self._entry.id}. The same call plays on.")
        _tell_of_games_left(fetch_active_games(self._client))


def _tell_of_games_left(games: set[int]) -> None:
    if games:
        numbers = ", ".join(map(str, sorted(games)))
        tell(f"Left with the clock running: {numbers}. The same call plays on.")
