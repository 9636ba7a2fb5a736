#!/usr/bin/env python3
"""Measures an idle server's share of one core, and how long a signal takes to stop it.

Usage: idle.py [BINARY]. Exits with 1 if a target is missed.
"""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

BINARY = sys.argv[1] if len(sys.argv) > 1 else "build/hnefatafl"
IDLE_SECONDS = 10
MOST_OF_A_CORE = 0.01
LONGEST_STOP_SECONDS = 2


def start(stack: ExitStack) -> tuple["subprocess.Popen[str]", str]:
    command = [BINARY, "serve", "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    stack.enter_context(server)
    stack.callback(server.kill)
    assert server.stdout
    return server, server.stdout.readline().strip().split("//")[1]


def seat(stack: ExitStack, address: str, name: str, wish: dict[str, object]) -> None:
    """Queues a new player and leaves a request of theirs waiting."""
    connection = HTTPConnection(address)
    stack.callback(connection.close)
    api = "/api/Hnefatafl/"
    connection.request("POST", api + "Register", json.dumps({"displayName": name}))
    key = {"X-Api-Key": json.load(connection.getresponse())["apiKey"]}
    connection.request("POST", api + "Queue", json.dumps(wish), key)
    assert json.load(connection.getresponse())["queued"]
    route = "Game" if "level" in wish else "QueueStatus"
    connection.request("GET", f"{api}{route}?wait=30", headers=key)


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def idle_share(waiting: int) -> float:
    with ExitStack() as stack:
        server, address = start(stack)
        for i in range(waiting):
            seat(stack, address, f"bot{i}", {"wantOpponent": "human"})
        cpu, wall = cpu_seconds(server.pid), time.monotonic()
        time.sleep(IDLE_SECONDS)
        return (cpu_seconds(server.pid) - cpu) / (time.monotonic() - wall)


def stop_seconds(stop: signal.Signals) -> float:
    with ExitStack() as stack:
        server, address = start(stack)
        for i in range(200):
            seat(stack, address, f"bot{i}", {"level": 5, "wantSide": "defenders"})
        wall = time.monotonic()
        server.send_signal(stop)
        assert server.wait(timeout=60) == 0
        return time.monotonic() - wall


missed = False
for waiting in (0, 200):
    share = idle_share(waiting)
    missed |= share >= MOST_OF_A_CORE
    print(f"idle, {waiting} requests held: {share:.3%} of a core")
for stop in (signal.SIGINT, signal.SIGTERM):
    seconds = stop_seconds(stop)
    missed |= seconds >= LONGEST_STOP_SECONDS
    print(f"{stop.name}, 200 House-5 games: stopped in {seconds:.3f} s")
sys.exit("A target was missed." if missed else 0)
