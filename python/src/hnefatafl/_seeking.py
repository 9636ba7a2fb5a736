"""Where a bot finds games: the queue, a tournament or ladder, and others' offers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ._account import name_key
from ._client import LARGEST_PAGE, Client, Refused, printable, tell


@dataclass(frozen=True)
class Wishes:
    variant: str
    queue: bool
    level: int | None
    side: str | None
    tournament: int | None
    ladder: bool
    version: str | None
    accept: frozenset[str]
    """Each as its `name_key`."""


class QueuePlace:
    def __init__(self, client: Client, wishes: Wishes) -> None:
        self._client = client
        self._wishes = wishes
        self.is_waiting = False
        self.game: int | None = None

    def poll(self) -> None:
        """Joins the queue, or asks after the match. The house steps in only then."""
        if not self.is_waiting:
            self.is_waiting = True
            wishes = self._wishes
            try:
                self._client.post(
                    "Queue",
                    variant=wishes.variant,
                    level=wishes.level,
                    wantSide=wishes.side,
                )
            except Refused as refusal:
                if refusal.code != "already_playing":
                    raise
        status = self._client.get("QueueStatus")
        self.game = status.get("gameId")
        self.is_waiting = status.get("queued", False)

    def leave(self) -> None:
        if self.is_waiting:
            self.is_waiting = False
            self._client.post("LeaveQueue")


class TournamentEntry:
    def __init__(self, client: Client, wishes: Wishes) -> None:
        self._client = client
        self._wishes = wishes
        self.id: int = wishes.tournament or self._standing_ladder()
        _join(client, self.id, wishes)
        self.is_ladder: bool = self._summary()["format"] == "ladder"

    def is_over(self) -> bool:
        return self._summary()["status"] in ("finished", "cancelled")

    def leave_if_ladder(self) -> None:
        """To leave any other tournament would forfeit its games."""
        try:
            if self.is_ladder:
                version = self._wishes.version
                self._client.post(
                    "LeaveTournament", tournamentId=self.id, version=version
                )
        except Refused as refusal:
            if refusal.code != "wrong_state":
                raise

    def print_rank(self) -> None:
        name = self._client.get("Me")["displayName"]
        reply = self._client.get("Tournament", tournamentId=self.id, limit=1)
        for row in reply["standings"]:
            version = name_key(row.get("version") or "")
            if row["displayName"] == name and (
                not self.is_ladder or version == name_key(self._wishes.version or "")
            ):
                line = (
                    f"tournament {self.id} is {reply['status']}: rank {row['rank']} of "
                    f"{len(reply['standings'])}, +{row['wins']} ={row['draws']} "
                    f"-{row['losses']}"
                )
                if row.get("rating") is not None:
                    line += f", rating {row['rating']:.0f}"
                    if row["eloError"] is not None:
                        line += f" +/- {row['eloError']:.0f}"
                print(printable(line), flush=True)

    def _summary(self) -> Any:
        """A list of that one, which costs the server far less than its standings."""
        page = self._client.get(
            "Tournaments", before=self.id + 1, limit=1, variant="any"
        )
        return page["tournaments"][0]

    def _standing_ladder(self) -> Any:
        variant = self._wishes.variant
        page = self._client.get("Tournaments", standing="true", variant=variant)
        if not page["tournaments"]:
            raise Refused(f"The server has no standing {variant} ladder.", "not_found")
        return page["tournaments"][0]["tournamentId"]


def _join(client: Client, tournament: int, wishes: Wishes) -> None:
    client.post(
        "JoinTournament",
        tournamentId=tournament,
        variant=wishes.variant,
        version=wishes.version,
    )
    tell(f"Joined tournament {tournament}.")


class Offers:
    """Challenges and invitations. One may be gone by the time it is answered."""

    def __init__(self, client: Client, wishes: Wishes) -> None:
        self._client = client
        self._wishes = wishes
        self._has_unanswered = False
        self.game: int | None = None
        """One challenge is played at a time, so that nobody can use up the clock."""

    def answer(self, news: dict[str, Any], has_game_ended: bool) -> None:
        if not self._wishes.accept:
            return
        for invitation in news["invitations"]:
            if self._accepts(invitation["creator"]):
                with _passing_refusal():
                    _join(self._client, invitation["tournamentId"], self._wishes)
        if news["challenges"] or (self._has_unanswered and has_game_ended):
            self._answer_challenges()

    def _answer_challenges(self) -> None:
        client, variant = self._client, self._wishes.variant
        self._has_unanswered = False
        open_ones = client.get("Challenges", variant=variant, limit=LARGEST_PAGE)
        for challenge in open_ones["incoming"]:
            which = {"challengeId": challenge["challengeId"]}
            with _passing_refusal():
                if not self._accepts(challenge["challenger"]):
                    client.post("DeclineChallenge", **which)
                elif self.game is None:
                    taken = client.post("AcceptChallenge", variant=variant, **which)
                    self.game = taken["gameId"]
                else:
                    self._has_unanswered = True

    def _accepts(self, name: str | None) -> bool:
        """The organiser has no name."""
        return bool({"anyone", name_key(name or "anyone")} & self._wishes.accept)


@contextmanager
def _passing_refusal() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.code == "unauthorized":
            raise
        tell(str(refusal))
