import copy
import json
import pickle
import random
import signal
import sys
import threading
import unittest
from xml.etree import ElementTree

import hnefatafl
from hnefatafl import (
    ATTACKERS,
    DEFENDERS,
    Board,
    Clock,
    IllegalMoveError,
    Move,
    Outcome,
)
from support import ROOT, Workbench

ESCAPE_IN_ONE = "9/9/9/9/9/9/4A4/9/2K6 d 0 1"
TAKE_IN_ONE = "9/9/9/9/9/9/2A6/9/1AKA5 a 0 1"
SHUFFLE = "e3d3 a4b4 d3c3 b4b3 c3d3 b3b4".split()


def vectors(name):
    for variant, folder in [("hnefatafl", "."), ("ashton", "ashton")]:
        with open(ROOT / "tests/vectors" / folder / name) as lines:
            yield from ((variant, json.loads(line)) for line in lines)


def after(moves, variant="hnefatafl", fen=None):
    board = Board(fen, variant)
    for move in moves:
        board.push(move)
    return board


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    nodes = 0
    for move in board.legal_moves:
        board.push(move)
        nodes += perft(board, depth - 1)
        assert board.pop() == move
    return nodes


class Rules(unittest.TestCase):
    def test_single_moves_agree_with_the_vectors(self):
        for variant, case in vectors("cases.jsonl"):
            board = Board(case["fen"], variant)
            self.assertEqual(board.is_legal(case["move"]), case["legal"], case)
            if case["legal"]:
                taken = map(hnefatafl.square_name, board.captures(case["move"]))
                self.assertCountEqual(taken, case["captured"])
                board.push(case["move"])
                self.assertEqual(board.fen(), case["fenAfter"])

    def test_whole_games_agree_with_the_vectors(self):
        winners = {"attackers_win": ATTACKERS, "defenders_win": DEFENDERS}
        for variant, game in vectors("games.jsonl"):
            board = after(game["moves"].split(), variant)
            self.assertEqual(board.fen(), game["fen"])
            ending = Outcome(game["reason"], winners.get(game["status"]))
            self.assertEqual(board.outcome(), ending if game["reason"] else None)

    def test_push_and_pop_count_as_perft_does(self):
        for variant, row in vectors("perft.jsonl"):
            self.assertEqual(perft(Board(row["fen"], variant), 2), row["nodes"][1])

    def test_a_repetition_ends_only_an_ashton_game_and_pop_takes_that_back(self):
        self.assertIsNone(after(SHUFFLE, fen=Board(variant="ashton").fen()).outcome())
        board = after(SHUFFLE, "ashton")
        self.assertEqual(board.outcome(), Outcome("repetition", None))
        self.assertEqual((board.result(), board.legal_moves), ("1/2-1/2", []))
        self.assertRaisesRegex(IllegalMoveError, "after the end", board.push, "d3c3")
        self.assertIsNone(board.copy(stack=False).outcome())
        board.pop()
        self.assertEqual(board.result(), "*")

    def test_it_says_what_is_on_the_board(self):
        board = after(["E2-D2"])
        self.assertEqual((board.turn, board.turn.opponent), (DEFENDERS, ATTACKERS))
        self.assertEqual((board.halfmove_clock, board.fullmove_number), (1, 1))
        self.assertEqual(
            [board.piece_at(s) for s in (12, 13, 22, 40)], ["A", None, "D", "K"]
        )
        self.assertEqual([len(board.pieces(side)) for side in hnefatafl.Side], [16, 9])
        self.assertEqual((board.king(), board.peek()), (40, Move(13, 12)))
        self.assertEqual(board.root(), Board())
        self.assertNotEqual(board.key(), Board().key())
        self.assertIn("e3a3", board.legal_moves)
        self.assertEqual(eval(repr(board)), board)

    def test_copies_and_pickles_keep_the_moves_and_share_nothing(self):
        board = after(SHUFFLE[:-1], "ashton")
        protocols = range(pickle.HIGHEST_PROTOCOL + 1)
        twins = [pickle.loads(pickle.dumps(board, each)) for each in protocols]
        for twin in [*twins, board.copy(), copy.copy(board), copy.deepcopy(board)]:
            twin.push(SHUFFLE[-1])
            self.assertEqual(twin.outcome().termination, "repetition")
            self.assertEqual(len(board.move_stack), 5)
        kingless = after(["c3c2"], fen=TAKE_IN_ONE).copy(stack=False)
        self.assertEqual(pickle.loads(pickle.dumps(kingless)).result(), "1-0")
        self.assertEqual((kingless.king(), kingless.key()), (None, 0))

    def test_its_pictures(self):
        self.assertIn(f"```\n{Board()}\n```", (ROOT / "docs/rules.md").read_text())
        self.assertIn("1  . . K # # # . . .", str(Board(ESCAPE_IN_ONE, "ashton")))
        picture = ElementTree.fromstring(after(["e2d2"])._repr_svg_())
        self.assertEqual(len(picture.findall("{*}circle")), 25)


class BadInput(unittest.TestCase):
    def test_each_error_names_its_cause_and_changes_nothing(self):
        board = Board()
        for error, words, call in [
            (hnefatafl.FenError, "no king", lambda: Board("9/9/9/9/9/9/9/9/1A7 a")),
            (hnefatafl.FenError, "empty", lambda: board.set_fen("")),
            (hnefatafl.FenError, "9 ranks", lambda: Board("\ud800")),
            (TypeError, "FEN must be text", lambda: Board(7)),
            (ValueError, "no variant 'chess'", lambda: Board(variant="chess")),
            (IllegalMoveError, "e2 blocks", lambda: board.push("e1e3")),
            (IllegalMoveError, "opponent's", lambda: board.parse_uci("e3d3")),
            (IllegalMoveError, "not a move", lambda: board.push("j1j2")),
            (IllegalMoveError, "rank or a file", lambda: Move(0, 10).action),
            (TypeError, "must be a Move", lambda: board.push(None)),
            (ValueError, "0 to 80, not 81", lambda: Move(0, 81)),
            (ValueError, "0 to 80, not -1", lambda: board.piece_at(-1)),
            (ValueError, "not a square", lambda: hnefatafl.parse_square("a0")),
            (ValueError, "attackers or defenders", lambda: board.pieces("white")),
            (IndexError, "no move", board.pop),
            (ValueError, "level", lambda: board.search(level=6)),
            (ValueError, "depth", lambda: board.search(depth=0)),
            (ValueError, "time", lambda: board.search(time=float("nan"))),
            (TypeError, "clock", lambda: board.search(3)),
            (ValueError, "over", after(["c1a1"], fen=ESCAPE_IN_ONE).search),
        ]:
            with self.subTest(words):
                self.assertRaisesRegex(error, words, call)
        self.assertEqual(board, Board())

    def test_a_fen_may_be_typed_loosely(self):
        fen = f"\ufeff {Board().fen().lower()}  \r\n"
        self.assertEqual(Board(fen, " Hnefatafl "), Board())

    def test_a_damaged_fen_is_refused_or_can_be_searched(self):
        rng, searched = random.Random(1), 0
        for _ in range(3000):
            letters = list(rng.choice([Board().fen(), ESCAPE_IN_ONE, TAKE_IN_ONE]))
            letters[rng.randrange(len(letters))] = rng.choice("ADK19/ \0é")
            try:
                board = Board("".join(letters), rng.choice(hnefatafl.VARIANTS))
            except hnefatafl.FenError:
                continue
            if not board.is_game_over():
                self.assertIn(board.search(depth=2).move, board.legal_moves)
                searched += 1
        self.assertGreater(searched, 100)


class Search(Workbench):
    def test_it_finds_a_win_and_keeps_to_its_limits(self):
        found = Board(TAKE_IN_ONE).search()
        self.assertEqual((found.move.uci(), found.mate, found.score), ("c3c2", 1, None))
        self.assertEqual(Board().search(Clock(depth=3)).depth, 3)
        self.assertEqual(Board().search(nodes=5000), Board().search(nodes=5000))
        self.assertLess(Board().search(time=0).nodes, 5000)
        self.assertLess(Board().search(Clock(budget=0, left=1, depth=30)).nodes, 5000)

    def test_a_seed_chooses_a_levels_move(self):
        def moves():
            return [Board().search(level=1, seed=seed).move for seed in range(10)]

        self.assertEqual(moves(), moves())
        self.assertGreater(len(set(moves())), 1)

    def test_another_thread_runs_meanwhile_and_can_interrupt_it(self):
        board, main = Board(), threading.main_thread()

        def interrupt():
            while "_search" not in sys._current_frames()[main.ident].f_code.co_filename:
                pass
            for _ in range(100_000):
                board.push("e2d2")
                board.pop()
            signal.raise_signal(signal.SIGINT)

        with self.assertRaises(KeyboardInterrupt):
            threading.Thread(target=interrupt).start()
            board.search(depth=64)

    def test_python_can_exit_while_a_daemon_thread_searches(self):
        code = """
import threading, hnefatafl
searched = threading.Event()
def search():
    while hnefatafl.Board().search(depth=1):
        searched.set()
threading.Thread(target=search, daemon=True).start()
searched.wait()
"""
        self.output_of(sys.executable, "-c", code)


if __name__ == "__main__":
    unittest.main()
