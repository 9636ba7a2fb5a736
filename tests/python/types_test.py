import ast
import os
import re
import sys
import unittest
from functools import reduce
from unittest import mock

from hnefatafl import _core
from support import ROOT, Workbench

STUB = ROOT / "python/src/hnefatafl/_core.pyi"


def functions_in(scope, path=()):
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node, (*path, node.name))
        elif isinstance(node, ast.FunctionDef):
            yield (*path, node.name), [argument.arg for argument in node.args.args]


class Stub(Workbench):
    def test_it_has_the_names_and_values_of_the_module(self):
        settings = ["--mypy-config-file", ROOT / "python/pyproject.toml"]
        with mock.patch.dict(os.environ, MYPYPATH=str(ROOT / "python/src")):
            self.output_of(
                sys.executable, "-m", "mypy.stubtest", *settings, "hnefatafl._core"
            )

    def test_it_has_the_arguments_of_each_function(self):
        """stubtest cannot see those, since pybind11 has them only in a docstring."""
        functions = dict(functions_in(ast.parse(STUB.read_text())))
        self.assertIn(("Game", "push"), functions)
        for path, arguments in functions.items():
            signature = reduce(getattr, path, _core).__doc__.splitlines()[0]
            self.assertEqual(re.findall(r"(\w+): ", signature), arguments, signature)


if __name__ == "__main__":
    unittest.main()
