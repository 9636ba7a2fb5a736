#!/usr/bin/env python3
"""A minimal UCI engine: it takes the move that looks best one ply ahead."""

import random
import sys
from collections.abc import Iterator

Square = complex  # file + rank * 1j, so that a step is a sum
Board = dict[Square, str]

START = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a"
NAMES = {f + r * 1j: "abcdefghi"[f] + str(r + 1) for f in range(9) for r in range(9)}
SQUARES = {name: square for square, name in NAMES.items()}
CORNERS = {0j, 8 + 0j, 8j, 8 + 8j}
RESTRICTED = CORNERS | {4 + 4j}
STEPS = (1, -1, 1j, -1j)
ENEMIES = {"A": "DK", "D": "A", "K": "A"}


def moves(board: Board, own: str) -> Iterator[str]:
    for start, piece in board.items():
        for step in STEPS if piece in own else ():
            end = start + step
            while end in NAMES and end not in board:
                if end in RESTRICTED and piece != "K":
                    break
                yield NAMES[start] + NAMES[end]
                end += step


def play(before: Board, move: str) -> Board:
    board = dict(before)
    end = SQUARES[move[2:]]
    board[end] = board.pop(SQUARES[move[:2]])
    enemies = ENEMIES[board[end]]

    def is_hostile(square: Square) -> bool:
        return board[square] not in enemies if square in board else square in RESTRICTED

    for step in STEPS:
        victim = end + step
        if board.get(victim, ".") in enemies:
            sides = [s for s in STEPS if victim + s in NAMES]
            needed = sides if board[victim] == "K" else [step]
            if all(is_hostile(victim + s) for s in needed):
                del board[victim]
    return board


def set_up(words: list[str]) -> tuple[Board, str]:
    """Reads a position command. Gives the board and the pieces that are to move."""
    ranks, side = START.split() if words[1] == "startpos" else words[2:4]
    cells = "".join("." * int(c) if c.isdigit() else c for c in ranks if c != "/")
    board = {i % 9 + (8 - i // 9) * 1j: c for i, c in enumerate(cells) if c != "."}
    own = "A" if side == "a" else "DK"
    for move in " ".join(words).partition("moves")[2].split():
        board, own = play(board, move), ENEMIES[own[0]]
    return board, own


def merit(board: Board, own: str) -> int:
    """Your evaluation goes here."""
    if "K" not in board.values() or any(corner in board for corner in CORNERS):
        return 10_000  # Only the side that has just moved can have won.
    return sum(100 if piece in own else -100 for piece in board.values())


board, own = set_up(["position", "startpos"])
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name Example\nuciok")
        case ["isready"]:
            print("readyok")
        case ["position", *_] as words:
            board, own = set_up(words)
        case ["go", *_]:
            scored = ((merit(play(board, m), own), m) for m in moves(board, own))
            score, best = max(scored, key=lambda pair: (pair[0], random.random()))
            print(f"info depth 1 score cp {score} pv {best}\nbestmove {best}")
        case ["quit"]:
            break
    sys.stdout.flush()  # Without this, the answer waits in a buffer for ever.
