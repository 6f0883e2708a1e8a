"""Setting up: with make, and with the oldest tools that build the book."""

import os
import re
import shutil
import sys
import tomllib

import pytest

from ..helpers import ROOT
from .scratch import passes, run

# Answers to a version of its own. Its environments hold a copy of it, and a pip that does nothing.
STUB = """#!/bin/sh
case $1 in
--version) echo Python 3.{minor}.0 ;;
-c) exec "{real}" -Sc "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
-m) mkdir -p .venv/bin; cp "$0" .venv/bin/python; touch .venv/pyvenv.cfg
    test -z "$NO_ENSUREPIP" && ln -s "{true}" .venv/bin/pip ;;
esac
"""


class Checkout:
    def __init__(self, folder):
        self.folder = folder
        for path in [ROOT / "Makefile", ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt")]:
            shutil.copy(path, folder)

    def run(self, minor, *command):
        """Run a command on a machine whose python3 is 3.minor."""
        python = self.folder / "python3"
        python.write_text(STUB.format(minor=minor, real=sys.executable, true=shutil.which("true")))
        python.chmod(0o755)
        path = f"PATH={self.folder}:{os.environ['PATH']}"
        return run(self.folder, "env", "-i", path, *command)  # with no setting of an outer make


@pytest.mark.parametrize(
    ("minor", "settings", "message"),
    [
        (10, [], "needs Python 3.11 to 3.14, and python3 is Python 3.10.0"),
        (15, [], "and python3 is Python 3.15.0"),
        (11, ["PYTHON=absent"], "absent is not a program"),
        (11, ["NO_ENSUREPIP=1"], ".venv/pyvenv.cfg"),
    ],
)
def test_a_python_that_cannot_serve_stops_every_target_cleanly(tmp_path, minor, settings, message):
    for target in re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.M):
        assert message in Checkout(tmp_path).run(minor, "make", target, *settings).stderr
        assert not (tmp_path / ".venv").exists()


def test_an_environment_is_kept_only_if_it_is_sound(tmp_path):
    checkout = Checkout(tmp_path)
    checkout.run(9, "sh", "-c", "python3 -m venv .venv; touch .venv/book.done")
    assert "pip install" in passes(checkout.run(14, "make", ".venv/book.done"))
    assert "pip install" not in passes(checkout.run(9, "make", ".venv/book.done"))


@pytest.mark.weekly
def test_the_book_builds_at_the_lower_bounds_of_its_extra(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [line.replace(">=", "==") for line in project["optional-dependencies"]["book"]]
    tools = tmp_path / "env" / "bin"
    passes(run(tmp_path, sys.executable, "-m", "venv", tools.parent))
    passes(run(tmp_path, tools / "pip", "install", "--quiet", "--no-compile", ROOT, *oldest))
    passes(run(tmp_path, tools / "jupyter-book", "build", ROOT, "-qW", "--path-output", tmp_path))


def test_importing_loads_numpy_and_nothing_heavier(tmp_path):
    code = "import sys; old = set(sys.modules); import nnchap; print(*set(sys.modules) - old)"
    modules = passes(run(tmp_path, sys.executable, "-c", code)).split()
    loaded = {name.split(".")[0] for name in modules}
    others = {name for name in loaded - sys.stdlib_module_names if "cython" not in name}
    assert others == {"nnchap", "numpy"}
