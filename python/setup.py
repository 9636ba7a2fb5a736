"""Has CMake build the module, so that the sources and flags are named in one place."""

import os
import re
import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pybind11
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent.parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        options = [
            "-DHNEFATAFL_PROGRAM=OFF",
            "-DHNEFATAFL_PYTHON=ON",
            f"-DPython_EXECUTABLE={sys.executable}",
            f"-Dpybind11_DIR={pybind11.get_cmake_dir()}",
            *shlex.split(os.environ.get("CMAKE_ARGS", "")),
        ]
        # Beside build/, so that ccache sees the same relative paths as there.
        with TemporaryDirectory(prefix="build-", dir=ROOT) as build:
            self.spawn(["cmake", "-S", str(ROOT), "-B", build, "-GNinja", *options])
            self.spawn(["cmake", "--build", build])
            (module,) = Path(build, "python/hnefatafl").glob("_core*.so")
            self.copy_file(str(module), str(target))


def version() -> str:
    if not (ROOT / "engine").is_dir():
        sys.exit("This folder builds only inside the whole repository, beside engine/.")
    project = (ROOT / "CMakeLists.txt").read_text()
    return str(re.findall(r"project\(hnefatafl VERSION (\S+)", project)[0])


setup(
    version=version(),
    license="MIT",
    ext_modules=[Extension("hnefatafl._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
