"""Real servers and processes for the tests."""

import json
import os
import select
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ.get("HNEFATAFL_PROGRAM", "build/hnefatafl"))
PATIENCE = 120


def eventually(condition):
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, "The condition never came to hold."
        time.sleep(0.01)
    return value


def read_line(pipe):
    """The pipe must be unbuffered."""
    assert select.select([pipe], [], [], PATIENCE)[0], "No line came."
    line = pipe.readline().decode()
    assert line, "The output ended."
    return line


def read_until(pipe, text):
    while text not in (line := read_line(pipe)):
        pass
    return line


class Workbench(unittest.TestCase):
    """Gives each test a folder, which also has the keys, and ends its processes."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        variables = {k: v for k, v in os.environ.items() if "HNEFATAFL_" not in k}
        variables["XDG_STATE_HOME"] = str(self.folder)
        self.enterContext(mock.patch.dict(os.environ, variables, clear=True))

    def start(self, *command):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        process = subprocess.Popen(command, cwd=self.folder, bufsize=0, **pipes)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def start_python(self, code):
        return self.start(sys.executable, "-c", code)

    def output_of(self, *command, status=0, given=b""):
        process = self.start(*command)
        out, err = process.communicate(given, timeout=4 * PATIENCE)
        self.assertEqual(process.returncode, status, (out + err).decode())
        return out.decode()


class Server:
    def __init__(self, bench, *flags):
        self._bench, self._flags = bench, flags
        self._start("0")

    def _start(self, port):
        self._process = self._bench.start(
            PROGRAM, "serve", "--port", port, *self._flags
        )
        self.url = read_line(self._process.stdout).split()[-1]

    def crash(self):
        self._process.kill()
        self._process.wait()

    def start_again(self):
        self._start(self.url.rsplit(":", 1)[1])

    def get(self, route, key=""):
        return self._send(route, None, key)

    def post(self, route, key="", **body):
        return self._send(route, json.dumps(body).encode(), key)

    def register(self, name):
        return self.post("Register", displayName=name)["apiKey"]

    def _send(self, route, body, key):
        headers = {"X-Api-Key": key} if key else {}
        request = Request(f"{self.url}/api/Hnefatafl/{route}", body, headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.load(reply)
