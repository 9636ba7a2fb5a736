#!/usr/bin/env python3
"""Keeps a server busy with games, readers, vanishing clients and bad requests.

Usage: soak.py [SECONDS [BINARY]]. Exits with 1 if a target is missed.
docs/performance.md gives the method.
"""

import gc
import json
import os
import random
import re
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlencode

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 600
BINARY = sys.argv[2] if len(sys.argv) > 2 else "build/hnefatafl"
API = "/api/Hnefatafl/"
ODD_VALUES = [None, -1, 0, 2**32, 1e308, 0.5, True, "", "\0", "x" * 300, [], [[]], {}]


class Client:
    def __init__(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.key = ""

    def send(self, route, body=None):
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        self.connection.request(method, API + route, text, {"X-Api-Key": self.key})

    def call(self, route, body=None):
        self.send(route, body)
        return json.load(self.connection.getresponse())

    def register(self):
        self.key = self.call("Register", {"displayName": os.urandom(8).hex()})["apiKey"]
        return self

    def vanish(self):
        reset = struct.pack("ii", 1, 0)
        self.connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset)
        self.connection.close()


def play_in_queue(port, chance, stop):
    client = Client(port).register()
    while not stop.is_set():
        client.call("Queue", {"level": chance.choice([None, None, None, 1])})
        if not client.call("QueueStatus?wait=1")["matched"]:
            continue
        game = client.call("Game?wait=3")
        while game["status"] == "active" and not stop.is_set():
            move = chance.choice(game["legalMoves"] + ["a1a1"])
            body = {"move": move, "ply": game["totalMoves"], "wait": 3}
            if chance.random() < 0.02:
                client.send("Move", body)
                client.vanish()
            elif "status" in (game := client.call("Move", body)):
                continue
            game = client.call("Game?wait=3")
        if chance.random() < 0.1:
            client.key = client.call("ReplaceKey", {})["apiKey"]
        if chance.random() < 0.05:
            client.register()


def play_tournaments(port, chance, stop):
    players = [Client(port).register() for _ in range(3)]
    while not stop.is_set():
        rules = {"name": "Soak", "gamesPerPair": 40, "concurrency": 40, "rated": True}
        body = players[0].call("Tournaments", rules)
        for player in players:
            player.call("JoinTournament", body)
        players[0].call("StartTournament", body)
        route = f"Tournament?tournamentId={body['tournamentId']}"
        while players[0].call(route)["status"] == "running" and not stop.is_set():
            for player in players:
                moves = [
                    {
                        "gameId": turn["gameId"],
                        "move": chance.choice(turn["legalMoves"]),
                    }
                    for turn in player.call("Turns")["turns"]
                ]
                player.call("Moves", {"moves": moves, "limit": 1})
        players[0].call("CancelTournament", body)


def read(port, chance, stop):
    client = Client(port)
    while not stop.is_set():
        games = client.call("Games?limit=1")["games"]
        game = chance.randint(1, games[0]["gameId"] if games else 1)
        for route in ("Replay?", "Events?", "Leaderboard?", "Tournaments?"):
            client.call(f"{route}gameId={game}")
        if chance.random() < 0.02:
            client.call(f"Analysis?gameId={game}&limit=1")
        head = client.call("Events?limit=1")["head"]
        client.send(f"Events?gameId={game}&after={head}&wait=30")
        client.vanish()


def send_odd_values(port, chance, stop):
    """Spoils one value of each documented request. Its key never has a game."""
    client = Client(port).register()
    routes = [
        route
        for route in client.call("Docs")["endpoints"]
        if "exampleRequest" in route
        and (route["method"] == "GET" or re.search("Move|Resign|Login", route["path"]))
    ]
    while not stop.is_set():
        route = chance.choice(routes)
        values = {**route["exampleRequest"], "wait": 0.001, "limit": 1}
        values[chance.choice(sorted(values.keys() - {"wait"}))] = chance.choice(
            ODD_VALUES
        )
        name = route["path"].removeprefix(API)
        if route["method"] == "POST":
            client.call(name, values)
        else:
            client.call(f"{name}?{urlencode(values)}")


def send_broken_http(port, chance, stop):
    head = f"POST {API}Login HTTP/1.1\r\nContent-Length: 14\r\n\r\n"
    whole = head.encode() + b'{"apiKey":"k"}'
    silent = deque()
    while not stop.is_set():
        cut = chance.randrange(len(whole))
        huge = whole.replace(b"14", b"9999999") + bytes(100_000)
        spoilt = whole[:cut] + chance.randbytes(3) + whole[cut:]
        silent.append(socket.create_connection(("127.0.0.1", port)))
        with suppress(ConnectionError):
            silent[-1].sendall(
                chance.choice([b"", whole[:cut], whole * 20, spoilt, huge])
            )
        if len(silent) > 200:
            silent.popleft().close()
        stop.wait(0.002)
    for connection in silent:
        connection.close()


@contextmanager
def serving(folder):
    options = ["--port", "0", "--house-wait", "0.2", "--move-timeout", "2"]
    command = [BINARY, "serve", "--data", folder, "--rate-limit", "10000", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.pid, int(server.stdout.readline().rsplit(":", 1)[1])
        finally:
            server.terminate()
    assert server.returncode == 0


@contextmanager
def running(port, jobs):
    stop = threading.Event()
    with ThreadPoolExecutor(len(jobs)) as pool:
        started = [
            pool.submit(job, port, random.Random(seed), stop)
            for seed, job in enumerate(jobs)
        ]
        try:
            yield
        finally:
            stop.set()
    for job in started:
        job.result()


def metrics(port):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", "/metrics")
        lines = connection.getresponse().read().decode().splitlines()
    samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {name.removeprefix("hnefatafl_"): float(value) for name, value in samples}


def replies(samples, status):
    pattern = f'http_requests_total.*status="{status}'
    return int(sum(count for name, count in samples.items() if re.match(pattern, name)))


def memory(samples):
    return samples["process_resident_memory_bytes"]


def descriptors_at_rest(pid, port):
    deadline = time.monotonic() + 10
    while metrics(port)["http_connections"] > 1 and time.monotonic() < deadline:
        time.sleep(0.1)
    time.sleep(0.1)
    return len(os.listdir(f"/proc/{pid}/fd"))


def soak(data):
    players = [play_in_queue] * 5 + [play_tournaments]
    with serving(data) as (pid, port):
        descriptors = descriptors_at_rest(pid, port)
        with running(port, [read, send_odd_values, send_broken_http]):
            with running(port, players):
                time.sleep(0.2 * SECONDS)
                early = metrics(port)
                time.sleep(0.6 * SECONDS)
            time.sleep(0.02 * SECONDS)
            late = metrics(port)
            time.sleep(0.18 * SECONDS)
            last = metrics(port)
        gc.collect()
        leaked = descriptors_at_rest(pid, port) - descriptors
    return early, late, last, leaked


with tempfile.TemporaryDirectory(dir="build") as data:
    early, late, last, leaked = soak(data)
    verdict = subprocess.run([BINARY, "verify", data]).returncode

growth = memory(late) - memory(early)
events = late["events_total"] - early["events_total"]
idle_growth = memory(last) - memory(late)
idle_requests = replies(last, "") - replies(late, "")
print(f"{replies(last, '')} replies, {replies(last, 4)} of them 4xx")
print(f"memory grew {growth / 1e6:.1f} MB, or {growth / events:.1f} bytes an event")
print(f"then {idle_growth / 1e3:.0f} kB in {idle_requests} requests that add no event")
missed = False
for what, measured, most in [
    ("5xx replies", replies(last, 5), 0),
    ("actors restarted", last["actor_restarts_total"], 0),
    ("descriptors leaked", leaked, 0),
    ("exit status of verify", verdict, 0),
    (
        "growth over the 20 bytes that each event would take in memory",
        growth / (20 * events),
        0.25,
    ),
    ("memory after those requests over that before", memory(last) / memory(late), 1.01),
]:
    missed |= measured > most
    print(f"{what}: {measured:.3g} (target: at most {most})")
sys.exit("A target was missed." if missed else 0)
