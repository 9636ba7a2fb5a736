import pickle
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from hnefatafl import ACTIONS, VARIANTS, Board, IllegalMoveError, Move, Side, _core
from hnefatafl.env import BatchEnv, observe

E2D2 = Move.from_uci("e2d2").action


def planes_of(board):
    planes = np.zeros((5, 9, 9), np.uint8)
    for square, piece in board.piece_map().items():
        planes["ADK".index(piece), square // 9, square % 9] = 1
    planes[3], planes[4] = board.turn, min(board.halfmove_clock, 255)
    return planes


def fens_of(env):
    return [env.board(game).fen() for game in range(len(env))]


class Batches(unittest.TestCase):
    def test_every_step_agrees_with_a_board(self):
        endings = set()
        for variant in VARIANTS:
            env = BatchEnv(12, variant, book=True, random_plies=3, seed=1)
            env.reset()
            boards = [env.board(game) for game in range(len(env))]
            for _ in range(400):
                actions = env.random_actions()
                step = env.step(actions)
                for game, board in enumerate(boards):
                    board.push(Move.from_action(actions[game]))
                    outcome, rewards = board.outcome(), [0, 0]
                    if outcome:
                        endings.add(outcome.termination)
                        if outcome.winner is not None:
                            rewards = [1 if outcome.winner == s else -1 for s in Side]
                        self.assertFalse(observe(board)[1].any())
                        board = boards[game] = env.board(game)
                        self.assertEqual(board.move_stack, [])
                    self.assertEqual(step.done[game], outcome is not None)
                    self.assertEqual(list(step.rewards[game]), rewards)
                    self.check_shows(step, game, board)
        self.assertLessEqual(
            {"king_escaped", "king_captured", "no_capture_limit"}, endings
        )

    def check_shows(self, step, game, board):
        legal = sorted(move.action for move in board.legal_moves)
        self.assertEqual(np.flatnonzero(step.masks[game]).tolist(), legal)
        self.assertEqual(step.observations[game].tobytes(), planes_of(board).tobytes())
        self.assertEqual(step.turns[game], board.turn)
        observation, mask = observe(board)
        self.assertEqual(observation.tobytes(), step.observations[game].tobytes())
        self.assertEqual(mask.tobytes(), step.masks[game].tobytes())

    def test_a_repetition_draws_in_ashton(self):
        env = BatchEnv(1, "ashton")
        moves = "e3d3 a4b4 d3c3 b4b3 c3d3 b3b4".split() * 2
        steps = [env.step([Move.from_uci(move).action]) for move in moves]
        self.assertEqual([step.done[0] for step in steps], ([False] * 5 + [True]) * 2)
        self.assertFalse(steps[-1].rewards.any())

    def test_actions_keep_their_numbers(self):
        names = {0: "a1b1", 7: "a1i1", 8: "a1a2", 211: "e2d2", 1295: "i9i8"}
        for action, name in names.items():
            self.assertEqual(Move.from_action(action).uci(), name)
        self.assertEqual(len({Move.from_action(a) for a in range(ACTIONS)}), 1296)

    def test_a_seed_gives_the_same_games_in_a_batch_of_any_size(self):
        def run(env, seed=None):
            env.reset(seed)
            for _ in range(200):
                env.step(env.random_actions())
            return fens_of(env)[:4]

        games = run(BatchEnv(4, book=True, seed=7))
        self.assertEqual(len(set(games)), 4)
        env = BatchEnv(9, book=True)
        self.assertEqual(run(env, seed=7), games)
        self.assertNotEqual(run(env), games)
        self.assertNotEqual(run(env, seed=8), games)

    def test_other_threads_run_during_a_step(self):
        env, may_run, has_run = BatchEnv(20_000), threading.Event(), threading.Event()
        # NumPy may release the GIL too, so its work is done beforehand.
        arrays = env._empty_step()
        moves = "a4b4 e3d3 b4a4 d3e3".split()
        actions = [np.full(len(env), Move.from_uci(move).action) for move in moves]
        # Now a thread gets the GIL only if its holder gives it up.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        threading.Thread(target=lambda: may_run.wait() and has_run.set()).start()
        may_run.set()
        for ply in range(50):
            env._batch.step(actions[ply % 4], arrays)
            if has_run.is_set():
                return
        self.fail("The GIL was held.")


class BadInput(unittest.TestCase):
    def test_each_error_names_its_cause_and_changes_no_game(self):
        env, blocked = BatchEnv(3), Move.from_uci("e1e3").action
        for error, words, actions in [
            (IllegalMoveError, "Game 2: .*e1e3.* e2 blocks", [E2D2, E2D2, blocked]),
            (IllegalMoveError, "Game 1: action 1296 is not", [E2D2, ACTIONS, 0]),
            (IllegalMoveError, "Game 0: action -1 is not", [-1] * 3),
            (IllegalMoveError, "Game 0", np.full(3, 2**63 + E2D2, np.uint64)),
            (ValueError, r"shape \(3,\), not \(2,\)", [E2D2] * 2),
            (ValueError, r"not \(3, 1\)", [[E2D2]] * 3),
            (ValueError, r"not \(\)", None),
            (TypeError, "float64", [float(E2D2)] * 3),
            (TypeError, "bool", [True] * 3),
            (TypeError, "whole numbers", ["e2d2"] * 3),
        ]:
            with self.subTest(words):
                self.assertRaisesRegex(error, words, env.step, actions)
                self.assertEqual(fens_of(env), [Board().fen()] * 3)
        for words, call in [
            ("games", lambda: BatchEnv(0)),
            ("games", lambda: BatchEnv(10**12)),
            ("variant", lambda: BatchEnv(1, "go")),
            ("random_plies", lambda: BatchEnv(1, random_plies=41)),
            ("seed", lambda: env.reset(-1)),
            ("game must be from 0 to 2", lambda: env.board(3)),
        ]:
            self.assertRaisesRegex(ValueError, words, call)
        self.assertRaises(TypeError, pickle.dumps, env, 0)

    def test_actions_may_have_any_integer_type_and_layout(self):
        for actions in [
            np.array([E2D2, 0] * 3, np.uint8)[::2],
            np.full(3, E2D2, ">i4")[::-1],
            np.broadcast_to(E2D2, 3),
            np.frombuffer(b"\0" + np.full(3, E2D2).tobytes(), np.int64, offset=1),
        ]:
            self.assertEqual(list(BatchEnv(3).step(actions).turns), [1, 1, 1])

    def test_the_module_itself_refuses_an_array_that_does_not_fit(self):
        game, planes = Board()._game, np.empty(405, np.uint8)
        for mask in [
            np.empty(ACTIONS - 1, np.uint8),
            np.empty(ACTIONS, np.int32),
            np.empty(ACTIONS, np.uint8)[::-1],
            bytes(ACTIONS),
        ]:
            self.assertRaises(
                (ValueError, BufferError), _core.observe, game, planes, mask
            )

    def test_threads_that_share_a_batch_each_play_a_whole_step_or_none(self):
        env = BatchEnv(64, "ashton", seed=1)

        def work(_):
            played = 0
            for turn in range(300):
                try:
                    step = env.step(env.random_actions()) if turn % 50 else env.reset()
                    played += bool(step.masks.any(axis=1).all())
                except IllegalMoveError:
                    pass
                env.board(turn % 64)  # It checks every move again.
            return played

        with ThreadPoolExecutor(4) as pool:
            self.assertGreater(sum(pool.map(work, range(4))), 24)


if __name__ == "__main__":
    unittest.main()
