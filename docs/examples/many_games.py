#!/usr/bin/env python3
"""Joins a tournament or a ladder, and plays all its games over one connection.

Usage: many_games.py NAME TOURNAMENT_ID [SERVER_URL]"""

import json
import os
import random
import secrets
import signal
import sys
import time
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

NAME, TOURNAMENT = sys.argv[1:3] if len(sys.argv) > 2 else sys.exit(__doc__)
URL = urlsplit(sys.argv[3] if len(sys.argv) > 3 else "http://127.0.0.1:8080")
KEY_FILE = Path(quote(f"{NAME}@{URL.netloc}{URL.path.rstrip('/')}.key", safe="@"))
VERSION = "1"  # A ladder rates each version by itself.
connect = HTTPSConnection if URL.scheme == "https" else HTTPConnection
server = connect(URL.netloc, timeout=30)


def choose(turn: dict[str, Any]) -> str:
    """Your bot goes here. turn["fen"] holds the position."""
    return str(random.choice(turn["legalMoves"]))


def call(route: str, body: dict[str, Any] | None = None) -> Any:
    """GETs a route, or POSTs the body to it, until the server answers."""
    method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
    path = f"{URL.path.rstrip('/')}/api/Hnefatafl/{route}"
    while True:
        try:
            server.request(method, path, data, {"X-Api-Key": KEY})
            reply = server.getresponse()
            if reply.status >= 429:
                raise HTTPException(reply.read().decode())
            answer = json.load(reply)
        except (OSError, HTTPException) as failure:
            print(f"Waiting for {URL.geturl()}: {failure}", file=sys.stderr)
            server.close()
            time.sleep(1)
            continue
        if answer.get("code") != "unauthorized":
            return answer if reply.status == 200 else sys.exit(answer["error"])
        # The key is new, or the server has forgotten it.
        code = os.environ.get("HNEFATAFL_REGISTRATION_CODE")
        call(
            "Register",
            {"displayName": NAME, "chosenKey": KEY, "registrationCode": code},
        )
        call("JoinTournament", ENTRY)


def is_over() -> bool:
    """Asks the list, which costs the server far less than the standings."""
    rows = call(f"Tournaments?before={int(TOURNAMENT) + 1}&limit=1")["tournaments"]
    return bool(rows) and rows[0]["status"] in ("finished", "cancelled")


signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C, without a traceback.
if "HNEFATAFL_KEY" not in os.environ and not KEY_FILE.exists():
    KEY_FILE.touch(0o600)
    KEY_FILE.write_text(secrets.token_hex(24))
KEY = os.environ.get("HNEFATAFL_KEY") or KEY_FILE.read_text().strip()
ENTRY = {"tournamentId": TOURNAMENT, "version": VERSION}
call("JoinTournament", ENTRY)
print(f"{NAME} has joined tournament {TOURNAMENT}", flush=True)

moves: list[dict[str, Any]] = []
after = 0
while True:
    batch = call("Moves", {"moves": moves, "after": after, "wait": 1})
    after = batch["next"]
    for result in batch["results"]:
        if not result["ok"]:
            print(f"Game {result['gameId']}: {result['error']}", file=sys.stderr)
            after = 0  # Asks again for every turn that is still open.
    moves = [
        {"gameId": turn["gameId"], "ply": turn["ply"], "move": choose(turn)}
        for turn in batch["turns"]
    ]
    if not moves and is_over():
        break

for row in call(f"Tournament?tournamentId={TOURNAMENT}")["standings"]:
    print(row["rank"], row["displayName"], row["points"])
