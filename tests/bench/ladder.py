#!/usr/bin/env python3
"""Has 12 real engines come and go on a ladder, and compares it with a round robin.

Usage: ladder.py [PROGRAM]
"""

import itertools
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from urllib.request import Request, urlopen

PROGRAM = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "build/hnefatafl")
# A level, and its limit of nodes.
ENGINES = {"random": ("random", 1), "1": ("house:1", 1000), "2": ("house:2", 1000)}
ENGINES |= {f"3-{nodes}": ("house:3", nodes) for nodes in (100, 400, 2000)}
ENGINES |= {
    f"4-{nodes}": ("house:4", nodes) for nodes in (30, 100, 300, 1000, 2000, 4000)
}
LADDER_GAMES = 8000
ROUND_ROBIN_GAMES = 100
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def play_round_robin():
    words = ["tournament", "--games", str(ROUND_ROBIN_GAMES), "--seed", "1", "--json"]
    for name, (engine, nodes) in ENGINES.items():
        words += ["--engine", f"e{name}={engine}", "--engine-limit", f"nodes={nodes}"]
    run = subprocess.run([PROGRAM, *words], check=True, capture_output=True)
    return json.loads(run.stdout)


def play_ladder(folder):
    words = ["serve", "--port", "0", "--data", folder, "--organiser-key", "organiser"]
    server = subprocess.Popen([PROGRAM, *words], text=True, stdout=subprocess.PIPE)
    url = server.stdout.readline().split()[-1]
    bots = {}

    def call(route, body=None):
        data = body and json.dumps(body).encode()
        request = Request(
            f"{url}/api/Hnefatafl/{route}", data, {"X-Api-Key": "organiser"}
        )
        with urlopen(request) as reply:
            return json.load(reply)

    def come_or_go(name):
        if name in bots:
            bots[name].send_signal(signal.SIGINT)
            bots.pop(name).wait()
            return
        engine, nodes = ENGINES[name]
        words = ["bot", "--ladder", "--server", url, "--name", f"e{name}"]
        words += ["--engine", engine, "--nodes", str(nodes)]
        words += ["--key-file", f"{folder}/{name}.key"]
        bots[name] = subprocess.Popen([PROGRAM, *words], **QUIET)

    try:
        # House-5 would take most of two cores' time.
        call("Tournaments", {"name": "L", "format": "ladder", "house": [1, 2, 3, 4]})
        for name in ENGINES:
            come_or_go(name)
        lots = random.Random(1)
        while call("Tournaments")["tournaments"][0]["gamesPlayed"] < LADDER_GAMES:
            time.sleep(1)
            come_or_go(lots.choice(list(ENGINES)))
        for name in list(bots):
            come_or_go(name)
        subprocess.run([PROGRAM, "standings", url], check=True)
        return call("Tournament?tournamentId=1")
    finally:
        for process in [*bots.values(), server]:
            process.terminate()
            process.wait()


def main():
    with tempfile.TemporaryDirectory() as folder:
        ladder = play_ladder(folder)
        subprocess.run([PROGRAM, "verify", folder], check=True)
    ratings = {row["displayName"]: row["rating"] for row in ladder["standings"]}
    rows = play_round_robin()["standings"]
    for row in rows:
        print(row["displayName"], row["eloDiff"], "+/-", row["eloError"])
    sure = [
        (one["displayName"], other["displayName"])
        for one, other in itertools.permutations(rows, 2)
        if one["eloDiff"] - one["eloError"] > other["eloDiff"] + other["eloError"]
    ]
    wrong = [(one, other) for one, other in sure if ratings[one] <= ratings[other]]
    print(f"the ladder reverses {len(wrong)} of {len(sure)} sure orders", *wrong)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
