import json
import os
import re
import shutil
import signal
import sys
import unittest

from support import PATIENCE, PROGRAM, ROOT, Server, Workbench, read_line


class Installing(Workbench):
    def test_a_ten_line_bot_and_the_manual_run_on_what_pip_installs_from_git(self):
        del os.environ["PYTHONPATH"]
        python = self.install()
        where = self.output_of(
            python, "-c", "import hnefatafl; print(*hnefatafl.__path__)"
        )
        self.assertIn(str(self.folder / "venv"), where)
        self.assertLessEqual({"py.typed", "_core.pyi"}, set(os.listdir(where.strip())))

        bot = shutil.copy(ROOT / "docs/examples/greedy.py", self.folder)
        lines = (self.folder / "greedy.py").read_text().splitlines()
        self.assertLessEqual(len([line for line in lines if line]), 10)
        self.check_plays_on_a_server(python, bot)
        self.check_plays_in_a_tournament(python, bot)
        self.check_runs_the_manual(python)

    def install(self):
        """From a repository that has none of the server's folders."""
        source = self.folder / "source"
        leftovers = shutil.ignore_patterns("build", "*.egg-info", "__pycache__")
        for folder in ("engine", "python"):
            shutil.copytree(ROOT / folder, source / folder, ignore=leftovers)
        shutil.copy(ROOT / "CMakeLists.txt", source)
        os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
        git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test"]
        for command in ("init", "add .", "commit -m test"):
            self.output_of(*git, *command.split())
        venv = ["venv", "--system-site-packages", "--without-pip", "venv"]
        self.output_of(sys.executable, "-m", *venv)
        python = self.folder / "venv/bin/python"
        offline = ["--no-build-isolation", "--no-index", "--no-cache-dir"]
        url = f"git+{source.as_uri()}#subdirectory=python"
        self.output_of(
            python,
            "-m",
            "pip",
            "install",
            "--ignore-installed",
            "--no-deps",
            *offline,
            url,
        )
        shutil.rmtree(source)
        return python

    def check_plays_on_a_server(self, python, bot):
        server = Server(self, "--house-wait", "0")
        playing = self.start(python, bot, "Greedy", server.url)
        self.assertRegex(read_line(playing.stdout), r"game 1: \w+ against House-2")
        playing.send_signal(signal.SIGINT)
        self.assertEqual(playing.wait(PATIENCE), 0)
        game = server.get("Replay?gameId=1")
        self.assertRegex(game["endReason"], "^(king|no)_")
        self.assertEqual(game["rejected"], [])

    def check_plays_in_a_tournament(self, python, bot):
        engines = ["--engine", f"{python} {bot}", "--engine", "house:1"]
        flags = ["--games", "4", "--tc", "100+1", "--json"]
        result = json.loads(self.output_of(PROGRAM, "tournament", *engines, *flags))
        self.assertEqual(result["gamesPlayed"], 4)
        faults = {"timeout", "illegal_move", "engine_failure"}
        self.assertFalse(faults & set(result["endings"]))

    def check_runs_the_manual(self, python):
        """Its sessions must print what they show."""
        manual = (ROOT / "docs/python.md").read_text()
        sessions = re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL)
        self.assertTrue(sessions)
        (self.folder / "manual.txt").write_text("\n".join(sessions))
        self.output_of(python, "-m", "doctest", "manual.txt")


if __name__ == "__main__":
    unittest.main()
