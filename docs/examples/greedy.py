"""Usage: greedy.py NAME SERVER_URL. With no arguments, it is a UCI engine."""

from random import random
from sys import argv

from hnefatafl import Board, Clock, Move, play, uci


def choose(board: Board, clock: Clock) -> Move:
    return max(board.legal_moves, key=lambda m: len(board.captures(m)) + random())


if len(argv) > 2:
    play(choose, server=argv[2], name=argv[1])
else:
    uci(choose)
