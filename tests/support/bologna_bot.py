"""A Bologna bot that shares no code with the program, and plays random moves.

Usage: bologna_bot.py HABIT ROLE SECONDS ADDRESS. The habit is "sound", or a fault.
Each process adds its id to the file "pids", and what it is sent to "seen-ROLE".
"""

import json
import os
import random
import signal
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Iterator

CAMPS = [
    c.split() for c in ("a4 a5 a6 b5", "d1 e1 f1 e2", "i4 i5 i6 h5", "d9 e9 f9 e8")
]
habit, role, seconds, address = sys.argv[1:]


def note(file: str, line: object) -> None:
    with open(file, "a") as out:
        out.write(f"{line}\n")


def name(file: int, rank: int) -> str:
    return "abcdefghi"[file] + str(rank + 1)


def moves(board: list[list[str]]) -> Iterator[tuple[str, str]]:
    own = ("WHITE", "KING") if role == "WHITE" else ("BLACK",)
    for file, rank in ((f, r) for f in range(9) for r in range(9)):
        start = name(file, rank)
        walls = [square for camp in CAMPS if start not in camp for square in camp]
        steps = ((1, 0), (-1, 0), (0, 1), (0, -1)) if board[rank][file] in own else ()
        for across, up in steps:
            f, r = file + across, rank + up
            while 0 <= f < 9 and 0 <= r < 9 and board[r][f] == "EMPTY":
                if name(f, r) in walls:
                    break
                yield start, name(f, r)
                f, r = f + across, r + up


def send(message: str) -> None:
    link.sendall(struct.pack(">I", len(message.encode())))
    link.sendall(message.encode())


def hang() -> None:
    note("pids", subprocess.Popen(["sleep", "600"]).pid)
    note("hung", role)
    signal.pause()


def misbehave(is_first_move: bool) -> None:
    match habit:
        case "crash":
            os.kill(os.getpid(), signal.SIGSEGV)
        case "hang":
            hang()
        case "close":
            link.shutdown(socket.SHUT_RDWR)
            hang()
        case "unframed":
            link.sendall(b'{"from":"e3","to":"f3"}')
        case "short":
            link.sendall(b"\0\0\0\x20{")
            sys.exit(3)
        case "garbage":
            send("e3 \x1b[2J f3")
        case "partial":
            send('{"from":"e3"}')
        case "illegal":
            send('{"from":"a1","to":"i9"}')
        case "flood" if is_first_move:
            print(("last words " * 90 + "\n") * 20_000, flush=True)
        case "slow" if is_first_move:
            time.sleep(int(seconds) + 0.2)


note("pids", os.getpid())
note("arguments", f"{role} {seconds} {address}")
print("last words\x1b[2J", flush=True)
if habit == "absent":
    hang()
host = "localhost" if habit == "localhost" else address
link = socket.create_connection((host, 5800 if role == "WHITE" else 5801))
send("Bare name" if habit == "lenient" else json.dumps("Rändom"))
stream = link.makefile("rb")
is_first_move = True
while length := stream.read(4):
    text = stream.read(struct.unpack(">I", length)[0]).decode()
    note(f"seen-{role}", text)
    state = json.loads(text)
    if state["turn"] not in ("WHITE", "BLACK"):
        break
    if state["turn"] == role:
        misbehave(is_first_move)
        is_first_move = False
        start, end = random.choice(list(moves(state["board"])))
        move = {"from": start, "to": end.upper(), "turn": role}
        send(str(move) if habit == "lenient" else json.dumps(move))
