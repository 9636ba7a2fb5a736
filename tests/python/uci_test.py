import json
import shlex
import sys
import unittest

from support import PROGRAM, Workbench

NOISY = """
import os, hnefatafl
print("loading", end="", flush=True)
def choose(board, clock):
    print("bestmove a1a1")
    os.write(1, b"bestmove a1a2")
    found = board.search(clock)
    board.push(found.move)
    return found
hnefatafl.uci(choose, name="Noisy 1")
"""


def bot_returning(answer):
    return f"from hnefatafl import *\nuci(lambda board, clock: {answer})"


class Uci(Workbench):
    def talk(self, code, commands):
        return self.output_of(sys.executable, "-c", code, given=commands).splitlines()

    def match(self, code, *flags):
        (self.folder / "bot.py").write_text(code)
        engine = f"Bot={shlex.quote(sys.executable)} bot.py"
        command = [PROGRAM, "tournament", "--engine", engine, "--engine", "random"]
        flags = ["--games", "2", "--depth", "3", "--seed", "1", "--json", *flags]
        return json.loads(self.output_of(*command, *flags))

    def test_a_bot_that_prints_wins_in_both_variants_and_its_scores_are_kept(self):
        for variant in ("hnefatafl", "ashton"):
            result = self.match(NOISY, "--variant", variant, "--data", variant)
            self.assertEqual(result["engines"][0]["idName"], "Noisy 1")
            first = result["standings"][0]
            self.assertEqual((first["displayName"], first["wins"]), ("Bot", 2))
            self.assertIn(
                "depth 3 score cp", self.output_of(PROGRAM, "export", variant)
            )

    def test_a_failure_is_recorded_under_its_true_cause(self):
        for answer, cause in [("'a1a2'", "illegal_move"), ("1 / 0", "engine_failure")]:
            self.assertEqual(self.match(bot_returning(answer))["endings"], {cause: 2})

    def test_a_bad_line_is_answered_and_changes_nothing(self):
        said = self.talk(
            bot_returning("board.legal_moves[0]"),
            b"\xef\xbb\xbfISREADY\r\n\n\xff\nposition startpos moves e1e3\n"
            b"setoption name Hash value 2\ngo infinite\nisready\nstop\n"
            b"position fen 9/9/9/9/9/9/9/9/1A7 d\ngo\nquit\nisready\n",
        )
        self.assertEqual(
            said,
            [
                "readyok",
                r"info string error: there is no command '\xFF'",
                "info string error: move 1 is illegal: "
                "e2 blocks the way from e1 to e3.",
                "info string error: the only option is UCI_Variant",
                "readyok",
                "bestmove d1b1",
                "info string the game is over: king_captured",
                "bestmove 0000",
            ],
        )

    def test_the_clock_is_that_of_the_side_to_move(self):
        said = self.talk(
            bot_returning(
                "Choice('e2d2', clock.left * 1000, nodes=clock.budget * 1000)"
            ),
            b"go movetime 200\nposition startpos moves e2d2\n"
            b"go wtime 1000 btime 36260 winc 500\n",
        )
        self.assertEqual(said[0], "info score cp 200 nodes 180")
        self.assertEqual(said[2], "info score cp 36260 nodes 1000")

    def test_a_score_may_be_any_number(self):
        for score, info in [
            ("12.6", ["info score cp 13"]),
            ("-float('inf')", ["info score cp -500000000"]),
            ("float('nan')", []),
            ("5, mate=-2", ["info score mate -2"]),
        ]:
            said = self.talk(bot_returning(f"Choice('E2-D2', {score})"), b"go\n")
            self.assertEqual(said, [*info, "bestmove e2d2"])


if __name__ == "__main__":
    unittest.main()
