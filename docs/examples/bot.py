#!/usr/bin/env python3
"""Plays random moves in all its games until stopped. Usage: bot.py NAME [SERVER_URL]"""

import json
import os
import random
import secrets
import signal
import sys
import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

NAME = sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__)
SERVER = sys.argv[2].rstrip("/") if len(sys.argv) > 2 else "http://127.0.0.1:8080"
KEY_FILE = Path(quote(f"{NAME}@{SERVER.split('//')[-1]}.key", safe="@"))


def choose(turn: dict[str, Any]) -> str:
    """Your bot goes here. turn["fen"] holds the position."""
    return str(random.choice(turn["legalMoves"]))


def call(route: str, body: dict[str, Any] | None = None) -> Any:
    """GETs a route, or POSTs the body to it, until the server answers or refuses."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SERVER}/api/Hnefatafl/{route}", data, {"X-Api-Key": KEY})
    while True:
        try:
            with urlopen(request, timeout=30) as reply:
                return json.load(reply)
        except (OSError, HTTPException) as failure:
            if isinstance(failure, HTTPError) and failure.code < 429:
                return json.load(failure)
            print(f"Waiting for {SERVER}: {failure}", file=sys.stderr)
            time.sleep(1)


signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C, without a traceback.
if "HNEFATAFL_KEY" not in os.environ and not KEY_FILE.exists():
    KEY_FILE.touch(0o600)
    KEY_FILE.write_text(secrets.token_hex(24))
KEY = os.environ.get("HNEFATAFL_KEY") or KEY_FILE.read_text().strip()

after = 0
while True:
    news = call(f"Turns?after={after}&wait={2 if after else 0}")
    if "error" in news:  # The key is new, or the server has forgotten it.
        code = os.environ.get("HNEFATAFL_REGISTRATION_CODE")
        account = {"displayName": NAME, "chosenKey": KEY, "registrationCode": code}
        if news["code"] != "unauthorized" or "error" in (
            news := call("Register", account)
        ):
            sys.exit(news["error"])
        after = 0
        continue
    for turn in news["turns"]:
        call(
            "Move", {"gameId": turn["gameId"], "ply": turn["ply"], "move": choose(turn)}
        )
    for challenge in news["challenges"]:
        call("AcceptChallenge", {"challengeId": challenge["challengeId"]})
    for game in news["ended"] if after else []:
        line = (
            "Game {gameId}: {yourSide} against {opponentName}, {status} by {endReason}"
        )
        print(line.format(**game), flush=True)
    if not news["turns"] and not call("QueueStatus").get("queued"):
        call("Queue", {})  # It is refused while the last game from the queue goes on.
    after = news["next"]
