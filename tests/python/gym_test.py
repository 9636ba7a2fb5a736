import sys
import unittest
import warnings

from hnefatafl import ATTACKERS, VARIANTS, IllegalMoveError

try:
    import gymnasium
    from gymnasium.utils.env_checker import check_env
except ModuleNotFoundError:
    print("Skipped: this Python has no Gymnasium.")
    sys.exit(77)


def make(**options):
    return gymnasium.make("hnefatafl.gym:Hnefatafl-v0", **options)


def play_out(env, seed, choose):
    env.reset(seed=seed)
    while True:
        _, reward, is_over, is_cut, info = env.step(choose())
        assert not is_cut
        if is_over:
            return reward, info["end_reason"]
        assert reward == 0


class Gymnasium(unittest.TestCase):
    def test_check_env_passes_without_a_warning(self):
        varied = {"side": "defenders", "book": True, "random_plies": 3}
        for variant in VARIANTS:
            for options in [{}, {"render_mode": "ansi"}, varied]:
                with self.subTest(variant, **options), warnings.catch_warnings():
                    warnings.simplefilter("error")
                    check_env(make(variant=variant, **options).unwrapped)

    def test_the_reward_is_the_agents_on_either_side(self):
        for side in ("attackers", "defenders"):
            env = make(level=4, side=side, strict=True).unwrapped
            env.action_space.seed(1)
            self.assertEqual(play_out(env, 1, env.action_space.sample)[0], -1)
            env = make(level=1, side=side).unwrapped
            result = play_out(
                env, 1, lambda: env.board.search(nodes=20_000).move.action
            )
            ending = "king_captured" if env.side == ATTACKERS else "king_escaped"
            self.assertEqual(result, (1, ending))
            self.assertRaises(gymnasium.error.ResetNeeded, env.step, 0)

    def test_an_illegal_action_raises_or_loses(self):
        env = make(strict=True).unwrapped
        env.reset()
        self.assertRaisesRegex(IllegalMoveError, "Action 0: a1b1", env.step, 0)
        self.assertRaisesRegex(ValueError, "0 to 1295", env.step, 1296)
        self.assertEqual(env.action_masks().sum(), len(env.board.legal_moves))
        result = play_out(make(), 1, lambda: 0)
        self.assertEqual(result, (-1, "illegal_move"))

    def test_it_runs_in_a_vector_of_processes(self):
        envs = gymnasium.make_vec("hnefatafl.gym:Hnefatafl-v0", 2, "async")
        self.addCleanup(envs.close)
        _, info = envs.reset(seed=1)
        ended = 0
        for _ in range(100):
            actions = envs.action_space.sample(tuple(info["action_mask"]))
            _, _, is_over, _, info = envs.step(actions)
            ended += is_over.sum()
        self.assertGreater(ended, 2)


if __name__ == "__main__":
    unittest.main()
