#!/usr/bin/env python3
"""Plays all its games of a tournament over one connection, with random moves.

Usage: many_games.py NAME TOURNAMENT_ID [SERVER_URL]"""

import json
import os
import random
import sys
from http.client import HTTPConnection, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

NAME, TOURNAMENT = sys.argv[1:3] if len(sys.argv) > 2 else sys.exit(__doc__)
URL = urlsplit(sys.argv[3] if len(sys.argv) > 3 else "http://127.0.0.1:8080")
server = (HTTPSConnection if URL.scheme == "https" else HTTPConnection)(URL.netloc)
key = os.environ.get("HNEFATAFL_KEY", "")


def call(route: str, body: dict[str, Any] | None = None) -> Any:
    """GETs a route, or POSTs the body to it."""
    method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
    path = f"{URL.path.rstrip('/')}/api/Hnefatafl/{route}"
    try:
        server.request(method, path, data, {"X-Api-Key": key})
        reply = server.getresponse()
    except OSError as failure:
        sys.exit(f"Cannot reach {URL.geturl()}: {failure}")
    answer = json.load(reply)
    return answer if reply.status == 200 else sys.exit(answer["error"])


def choose(turn: dict[str, Any]) -> str:
    """Your bot goes here. turn["fen"] holds the position."""
    return str(random.choice(turn["legalMoves"]))


def is_over() -> bool:
    """Asks the list, which costs the server far less than the standings."""
    rows = call(f"Tournaments?before={int(TOURNAMENT) + 1}&limit=1")["tournaments"]
    return rows[0]["status"] in ("finished", "cancelled")


if not key:
    code = os.environ.get("HNEFATAFL_REGISTRATION_CODE")
    key = call("Register", {"displayName": NAME, "registrationCode": code})["apiKey"]
    print(f"To play as {NAME} again, set HNEFATAFL_KEY={key}", flush=True)
call("JoinTournament", {"tournamentId": TOURNAMENT})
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
