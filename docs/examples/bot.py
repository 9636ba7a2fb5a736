#!/usr/bin/env python3
"""Plays one game with random moves. Usage: bot.py NAME [SERVER_URL]"""

import json
import os
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

NAME = sys.argv[1] if len(sys.argv) > 1 else sys.exit(__doc__)
SERVER = sys.argv[2].rstrip("/") if len(sys.argv) > 2 else "http://127.0.0.1:8080"
key = os.environ.get("HNEFATAFL_KEY", "")


def call(route: str, body: dict[str, Any] | None = None) -> Any:
    """GETs a route, or POSTs the body to it."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SERVER}/api/Hnefatafl/{route}", data, {"X-Api-Key": key})
    try:
        with urlopen(request) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        answer = json.load(refusal)
        if answer["code"] == "already_playing":
            return answer  # An earlier run left a game unfinished: go on with it.
        sys.exit(answer["error"])
    except URLError as failure:
        sys.exit(f"Cannot reach {SERVER}: {failure.reason}")


def choose(game: dict[str, Any]) -> str:
    """Your bot goes here. game["board"] and game["fen"] hold the position."""
    return str(random.choice(game["legalMoves"]))


if not key:
    code = os.environ.get("HNEFATAFL_REGISTRATION_CODE")
    key = call("Register", {"displayName": NAME, "registrationCode": code})["apiKey"]
    print(f"To play as {NAME} again, set HNEFATAFL_KEY={key}", flush=True)

call("Queue", {})
while not call("QueueStatus?wait=30")["matched"]:
    print("Waiting for an opponent", flush=True)

game = call("Game")
print(f"Game {game['gameId']}: {game['yourSide']} against {game['opponentName']}")
while game["status"] == "active":
    if game["isYourTurn"]:
        move = {"move": choose(game), "ply": game["totalMoves"], "wait": 30}
        game = call("Move", move)
    else:
        game = call("Game?wait=30")
print(f"{game['status']} by {game['endReason']}, Elo change {game['eloChange']}")
