"""Setting up with make, the oldest tools that build the book, and the pages for looking up."""

import inspect
import json
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from nnchap import exercises, figures

from ..helpers import ROOT, SECTIONS, WHOLE

API = (ROOT / "chapters" / "api.md").read_text(encoding="utf-8")

# Answers to a version of its own. Its environments hold a copy of it, and tools that log their use.
STUB = """#!/bin/sh
case $1 in
--version) echo Python 3.{minor}.0 ;;
-c) exec "{real}" -Sc "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
-m) test "$2" = venv || exit 0
    mkdir -p .venv/bin; cp "$0" .venv/bin/python; cp "$0" .venv/bin/python3; touch .venv/pyvenv.cfg
    test -z "$NO_ENSUREPIP" || exit 1
    for tool in pip jupyter-book; do
        printf '#!/bin/sh\\necho %s 3.{minor} >> log\\n' $tool > .venv/bin/$tool
        chmod +x .venv/bin/$tool
    done ;;
esac
"""


class Checkout:
    def __init__(self, folder):
        self.folder, self.venv = folder, folder / ".venv"
        shutil.copy(ROOT / "Makefile", folder)
        for name in ["pyproject.toml", *(path.name for path in ROOT.glob("requirements*.txt"))]:
            (folder / name).touch()

    def run(self, minor, *command, **environment):
        """Run a command on a machine whose python3 is 3.minor."""
        python = self.folder / "python3"
        python.write_text(STUB.format(minor=minor, real=sys.executable))
        python.chmod(0o755)
        environment["PATH"] = f"{self.folder}:{os.environ['PATH']}"
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )

    @property
    def log(self):
        return (self.folder / "log").read_text().splitlines()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.mark.parametrize("minor", [10, 15])
def test_every_target_refuses_a_wrong_python_and_leaves_nothing(checkout, minor):
    targets = re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.M)
    assert {"book", "test"} < set(targets)
    for target in targets:
        result = checkout.run(minor, "make", target)
        assert result.returncode
        assert f"needs Python 3.11 to 3.14, and python3 is Python 3.{minor}.0" in result.stderr
        assert not checkout.venv.exists()


def test_a_missing_python_is_named(checkout):
    assert "absent is not a program" in checkout.run(11, "make", "PYTHON=absent").stderr


@pytest.mark.parametrize("minor", [11, 14])
def test_a_sound_environment_is_set_up_once_and_kept(checkout, minor):
    checkout.run(minor, "make", "book")
    checkout.run(9, "make", "book")
    assert checkout.log == [f"pip 3.{minor}"] + [f"jupyter-book 3.{minor}"] * 2


@pytest.mark.parametrize("finished", [False, True])
def test_an_environment_from_a_wrong_python_is_replaced(checkout, finished):
    checkout.run(9, "python3", "-m", "venv", ".venv")
    if finished:
        (checkout.venv / "book.done").touch()
    checkout.run(12, "make", "book")
    assert checkout.log == ["pip 3.12", "jupyter-book 3.12"]


def test_a_half_made_environment_is_removed(checkout):
    assert checkout.run(11, "make", "book", NO_ENSUREPIP="1").returncode
    assert not checkout.venv.exists()


@pytest.mark.weekly
def test_the_book_builds_at_the_lower_bounds_of_its_extra(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [line.replace(">=", "==") for line in project["optional-dependencies"]["book"]]
    tools = tmp_path / "env" / "bin"
    for command in [
        [sys.executable, "-m", "venv", tools.parent],
        [tools / "pip", "install", "--quiet", "--no-compile", ROOT, *oldest],
        [tools / "jupyter-book", "build", ROOT, "-q", "-W", "--path-output", tmp_path],
    ]:
        subprocess.run(command, check=True)
    assert "<math" in (tmp_path / "_build/html/chapters/1-neuron.html").read_text(encoding="utf-8")


def test_the_api_page_lists_each_labs_challenges():
    settings = json.loads((ROOT / "src/nnchap/labs/settings.json").read_text(encoding="utf-8"))
    items = re.findall(r"^- `(\w+)Lab`:(.*(?:\n  .*)*)", API, re.M)
    listed = {lab.lower(): {"none", *re.findall(r'`"(.+?)"`', text)} for lab, text in items}
    assert listed == {lab: set(each["challenge"]["options"]) for lab, each in settings.items()}


def test_the_api_page_lists_each_check_with_its_exercise_and_arguments():
    asked, number = {}, None
    for path in SECTIONS:
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            source = "".join(cell["source"])
            number = [number, *re.findall(r"\*\*Exercise (\d+)", source)][-1]
            if stub := re.search(r'def (\w+)\((.*)\):\n +"""Your code goes here', source):
                asked[stub[1]] = (number, stub[2])
    items = re.findall(r'^- `"(\w+)"`: Exercise (\d+), a function of `(.+)`', API, re.M)
    listed = {name: (number, arguments) for name, number, arguments in items}
    assert set(listed) <= set(exercises._CHECKS)
    assert not WHOLE or set(listed) == set(exercises._CHECKS)
    assert listed == asked, "List each code exercise under Exercise checks in chapters/api.md."


def documented_functions():
    for path, members in re.findall(r"auto\w+:: ([\w.]+).*(?:\n +:members:(.*))?", API):
        owner = pkgutil.resolve_name(path)
        names = re.findall(r"\w+", members) or getattr(owner, "__all__", vars(owner))
        found = [owner, *(getattr(owner, name) for name in names if not name.startswith("_"))]
        yield from filter(inspect.isfunction, found)


def test_each_public_function_says_what_it_returns():
    functions = {each.__name__: each for each in documented_functions()}
    assert {"fit_network", "predict", "normal", "solves_xor", "check", "gallery"} < set(functions)
    silent = {name for name, each in functions.items() if "Return" not in each.__doc__}
    # The figures all return the same thing, which their part of the page says once.
    assert "returns a matplotlib Figure" in figures.__doc__
    assert silent <= set(figures.__all__)
