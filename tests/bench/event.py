#!/usr/bin/env python3
"""Runs 40 bots through a round robin in which much goes wrong, and checks the result.

Usage: event.py [PROGRAM]
"""

import csv
import http.client
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict

PROGRAM = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "build/hnefatafl")
ODD_ONES = ["crasher", "slow", "late", "flooder", "twins", "forgetful", "Rude Name"]
NAMES = ODD_ONES + [f"s{number}" for number in range(40 - len(ODD_ONES))]
MOVE_SECONDS = 4
GAMES = 40 * 39


def run(*words):
    return subprocess.run(
        [PROGRAM, *words], check=True, text=True, stdout=subprocess.PIPE
    ).stdout


def require(holds, claim):
    print("ok     " if holds else "FAILED ", claim, flush=True)
    return holds


class Event:
    def __init__(self):
        self.port = 0
        self.bots = defaultdict(list)
        self.is_over = False
        self.flooded = 0
        self.serve()

    def serve(self):
        words = [
            "serve",
            "--data",
            "class",
            "--port",
            str(self.port),
            "--rate-limit",
            "2000",
        ]
        self.server = subprocess.Popen(
            [PROGRAM, *words], text=True, stdout=subprocess.PIPE
        )
        self.url = self.server.stdout.readline().split()[-1]
        self.port = int(self.url.rsplit(":", 1)[1])

    def organiser(self, *words):
        return run("organiser", "--server", self.url, "--data", "class", *words)

    def request(self, route, key="", body=None):
        """Gives {} while the server is down."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        try:
            method = "POST" if body else "GET"
            connection.request(
                method,
                f"/api/Hnefatafl/{route}",
                body and json.dumps(body),
                {"X-Api-Key": key},
            )
            return json.load(connection.getresponse())
        except (OSError, http.client.HTTPException):
            time.sleep(0.05)
            return {}
        finally:
            connection.close()

    def start_bot(self, name, key):
        words = [
            "bot",
            "--server",
            self.url,
            "--tournament",
            "1",
            "--name",
            name,
            "--engine",
            "random",
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.bots[name].append(
            subprocess.Popen(
                [PROGRAM, *words], env={**os.environ, "HNEFATAFL_KEY": key}, **quiet
            )
        )

    def kill_bots(self, name):
        for bot in self.bots.pop(name):
            bot.kill()
            bot.wait()

    def play_slowly(self, key):
        """It moves twice in a game and then resigns. Now and then it is too slow."""
        self.request("JoinTournament", key, {"tournamentId": 1})
        turns = 0
        while not self.is_over:
            for turn in self.request("Turns?wait=1&limit=1", key).get("turns", []):
                turns += 1
                time.sleep(MOVE_SECONDS + 0.2 if turns % 80 == 20 else 0.1)
                move = {
                    "gameId": turn["gameId"],
                    "ply": turn["ply"],
                    "move": turn["legalMoves"][0],
                }
                self.request("Move" if turn["ply"] < 4 else "Resign", key, move)

    def flood(self, key):
        while not self.is_over:
            connection = http.client.HTTPConnection("127.0.0.1", self.port)
            try:
                for _ in range(1000):
                    connection.request(
                        "GET", "/api/Hnefatafl/Turns", headers={"X-Api-Key": key}
                    )
                    connection.getresponse().read()
                    self.flooded += 1
            except (OSError, http.client.HTTPException):
                time.sleep(0.05)

    def wait_until(self, holds):
        deadline = time.monotonic() + 600
        while not holds(self.request("Tournament?tournamentId=1&limit=1")):
            if time.monotonic() > deadline:
                raise TimeoutError("the tournament is stuck")
            time.sleep(0.2)

    def wait_for_games(self, share):
        self.wait_until(lambda tournament: tournament["gamesPlayed"] >= share * GAMES)

    def hold(self):
        with open("roster.csv", "w", encoding="utf-8-sig", newline="") as roster:
            csv.writer(roster).writerows(
                [["Name", "Email"], *([name, "x@example.org"] for name in NAMES)]
            )
        keys = dict(
            list(csv.reader(self.organiser("roster", "roster.csv").splitlines()))[1:]
        )
        self.organiser(
            "settings",
            "--open-registration",
            "false",
            "--open-rated-tournaments",
            "false",
        )
        self.organiser(
            "create",
            "Final",
            "--rated",
            "--concurrency",
            "2",
            "--movetime",
            str(1000 * MOVE_SECONDS),
        )
        for name in [*NAMES, "twins"]:
            if name not in ("slow", "late"):
                self.start_bot(name, keys[name])
        for work, name in [
            (self.play_slowly, "slow"),
            (self.flood, "flooder"),
            (self.flood, "flooder"),
        ]:
            threading.Thread(target=work, args=[keys[name]], daemon=True).start()
        self.wait_until(
            lambda tournament: sum(row["connected"] for row in tournament["standings"])
            == 39
        )
        self.organiser("start", "1")

        self.wait_for_games(0.05)
        self.kill_bots("crasher")
        self.organiser("add", "1", "late", "--reason", "Missed the bus")
        self.start_bot("late", keys["late"])
        self.wait_for_games(0.15)
        self.organiser("pause", "1", "--reason", "A key is lost")
        self.kill_bots("forgetful")
        time.sleep(2 * MOVE_SECONDS)
        self.start_bot(
            "forgetful",
            self.organiser("issue-key", "forgetful", "--reason", "Lost").strip(),
        )
        self.organiser("resume", "1")
        self.wait_for_games(0.3)
        self.organiser("rename", "Rude Name", "renamed", "--reason", "Offensive")
        busiest = json.loads(
            self.organiser("players", "--sort", "requestRate", "--json")
        )["players"][0]
        self.organiser("ban", busiest["displayName"], "--reason", "Flooding")
        self.organiser("void-game", "7", "--reason", "Spoilt", "--replay")
        self.wait_for_games(0.5)
        self.server.kill()
        self.server.wait()
        time.sleep(2 * MOVE_SECONDS)
        self.serve()
        self.wait_until(
            lambda it: any(
                row["withdrawn"] and row["displayName"] == "crasher"
                for row in it["standings"]
            )
        )
        self.organiser("reinstate", "1", "crasher", "--pause", "--reason", "Mended")
        self.start_bot("crasher", keys["crasher"])
        self.organiser("resume", "1")
        self.wait_until(lambda tournament: tournament["status"] == "finished")
        self.is_over = True
        return busiest["displayName"], keys


def count_afresh(events):
    """The columns of the CSV, from the events alone, if there is no double forfeit."""
    voided = {event["gameId"] for event in events if event["type"] == "GameVoided"}
    active, rows, scores = {}, defaultdict(Counter), defaultdict(Counter)
    for event in events:
        game = event.get("gameId")
        if event["type"] == "GameStarted" and game not in voided:
            active[game] = event
        elif event["type"] == "MovePlayed" and game in active:
            rows[event["player"]].update(moves=1, thinkingMs=event["elapsedMs"])
        elif event["type"] == "MoveRefused" and game in active:
            rows[event["player"]].update(refusedMoves=1)
        elif event["type"] == "GameEnded" and game in active:
            start = active.pop(game)
            for side, other in [("attackers", "defenders"), ("defenders", "attackers")]:
                result = {f"{side}_win": "wins", "draw": "draws"}.get(
                    event["status"], "losses"
                )
                points = {"wins": 1, "draws": 0.5, "losses": 0}[result]
                rows[start[side]].update(
                    {result: 1, "points": points, side[:-1] + result.title(): 1}
                )
                scores[start[side]][start[other]] += points
                if result == "losses" and event["endReason"] in ("timeout", "forfeit"):
                    rows[start[side]][event["endReason"] + "s"] += 1
    for name, row in rows.items():
        against = [
            (rows[other]["points"], scored) for other, scored in scores[name].items()
        ]
        row["headToHead"] = sum(
            scored for points, scored in against if points == row["points"]
        )
        row["sonnebornBerger"] = sum(points * scored for points, scored in against)
    keys = {
        name: (row["points"], row["headToHead"], row["sonnebornBerger"])
        for name, row in rows.items()
    }
    for name, row in rows.items():
        row["rank"] = 1 + sum(key[0] > row["points"] for key in keys.values())
        row["place"] = 1 + sum(key > keys[name] for key in keys.values())
    return rows


def check(event, banned, keys):
    export = run("export", event.url, "--tournament", "1")
    with open("final.jsonl", "w", encoding="utf-8") as file:
        file.write(export)
    for source in ("class", "final.jsonl"):
        print(f"verify {source}:", run("verify", source), end="")
    events = [json.loads(line) for line in export.splitlines()[1:]]
    sheet = run("standings", event.url, "--csv")
    rows = {row.pop("displayName"): row for row in csv.DictReader(sheet.splitlines())}
    counted = count_afresh(events)
    uncounted = ("eloDiff", "eloError", "losPercent", "withdrawn")
    cells = [
        (name, column, cell)
        for name, row in rows.items()
        for column, cell in row.items()
        if column not in uncounted
    ]
    wrong = [
        (name, column)
        for name, column, cell in cells
        if float(cell or 0) != counted[name][column]
    ]
    on_time = {
        name: int(row["timeouts"])
        for name, row in rows.items()
        if row["timeouts"] != "0"
    }
    ratings = [
        player["elo"]
        for player in json.loads(event.organiser("players", "--json"))["players"]
    ]
    print(
        dict(Counter(each["type"] for each in events)),
        f"and {event.flooded} requests of the flood",
    )
    print(
        "ranks:",
        len({row["rank"] for row in rows.values()}),
        "places:",
        len({row["place"] for row in rows.values()}),
    )
    return all(
        [
            require(
                len(rows) == 40
                and sum(
                    int(row["losses"]) + int(row["draws"]) / 2 for row in rows.values()
                )
                == GAMES,
                f"40 entrants have {GAMES} games",
            ),
            require(banned == "flooder", f"the busiest player was {banned}"),
            require(
                [name for name, row in rows.items() if row["withdrawn"] == "true"]
                == [banned],
                "no other is withdrawn",
            ),
            require(
                set(on_time) <= {"crasher", "slow"},
                f"no healthy bot lost on time: {on_time}",
            ),
            require(
                not wrong,
                f"{len(cells)} cells of the CSV equal a count from the export {wrong}",
            ),
            require(
                sheet == run("standings", "final.jsonl", "--csv"),
                "the export gives the same CSV",
            ),
            require(
                sum(ratings) == 1200 * len(ratings), "the ratings sum to 1200 a player"
            ),
            require(
                not any(text in export for text in ["Rude", *keys.values()]),
                "the export has no old name or key",
            ),
        ]
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        event = Event()
        try:
            began = time.monotonic()
            outcome = event.hold()
            print(f"finished in {time.monotonic() - began:.0f} s")
            return 0 if check(event, *outcome) else 1
        finally:
            for name in list(event.bots):
                event.kill_bots(name)
            event.server.terminate()
            event.server.wait()


if __name__ == "__main__":
    sys.exit(main())
