"""Setting up: with make, with the oldest tools that build the book, and by a page's steps."""

import os
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from ..helpers import ROOT
from .scratch import passes, run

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
        self.folder = folder
        shutil.copy(ROOT / "Makefile", folder)
        for name in ["pyproject.toml", *(path.name for path in ROOT.glob("requirements*.txt"))]:
            (folder / name).touch()

    def run(self, minor, *command):
        """Run a command on a machine whose python3 is 3.minor."""
        python = self.folder / "python3"
        python.write_text(STUB.format(minor=minor, real=sys.executable))
        python.chmod(0o755)
        path = f"PATH={self.folder}:{os.environ['PATH']}"
        return run(self.folder, "env", "-i", path, *command)  # with no setting of an outer make


TARGETS = re.findall(r"^([a-z]+):", (ROOT / "Makefile").read_text(), re.M)


@pytest.mark.parametrize(
    ("minor", "settings", "message"),
    [
        (10, [], "needs Python 3.11 to 3.14, and python3 is Python 3.10.0"),
        (15, [], "needs Python 3.11 to 3.14, and python3 is Python 3.15.0"),
        (11, ["PYTHON=absent"], "absent is not a program"),
        (11, ["NO_ENSUREPIP=1"], ".venv/pyvenv.cfg"),
    ],
)
def test_a_python_that_cannot_serve_stops_every_target_cleanly(tmp_path, minor, settings, message):
    assert {"book", "test"} < set(TARGETS)
    for target in TARGETS:
        result = Checkout(tmp_path).run(minor, "make", target, *settings)
        assert result.returncode
        assert message in result.stderr
        assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    ("old", "before", "new", "log"),
    [
        (11, "make book", 9, ["pip 3.11", "jupyter-book 3.11", "jupyter-book 3.11"]),
        (14, "make book", 9, ["pip 3.14", "jupyter-book 3.14", "jupyter-book 3.14"]),
        (9, "python3 -m venv .venv", 12, ["pip 3.12", "jupyter-book 3.12"]),
        (9, "python3 -m venv .venv; touch .venv/book.done", 12, ["pip 3.12", "jupyter-book 3.12"]),
    ],
)
def test_an_environment_is_kept_only_if_it_is_sound(tmp_path, old, before, new, log):
    checkout = Checkout(tmp_path)
    checkout.run(old, "sh", "-c", before)
    checkout.run(new, "make", "book")
    assert (tmp_path / "log").read_text().splitlines() == log


@pytest.mark.weekly
def test_the_book_builds_at_the_lower_bounds_of_its_extra(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [line.replace(">=", "==") for line in project["optional-dependencies"]["book"]]
    tools = tmp_path / "env" / "bin"
    passes(run(tmp_path, sys.executable, "-m", "venv", tools.parent))
    passes(run(tmp_path, tools / "pip", "install", "--quiet", "--no-compile", ROOT, *oldest))
    passes(run(tmp_path, tools / "jupyter-book", "build", ROOT, "-qW", "--path-output", tmp_path))
    assert "<math" in (tmp_path / "_build/html/chapters/1-neuron.html").read_text(encoding="utf-8")


def test_importing_loads_numpy_and_nothing_heavier(tmp_path):
    code = "import sys; old = set(sys.modules); import nnchap; print(*set(sys.modules) - old)"
    modules = passes(run(tmp_path, sys.executable, "-c", code)).split()
    loaded = {name.split(".")[0] for name in modules}
    others = {name for name in loaded - sys.stdlib_module_names if "cython" not in name}
    assert others == {"nnchap", "numpy"}


def test_the_install_steps_say_to_download_the_wheel_only_if_they_need_it(reader):
    still = reader.open("1-neuron", java_script_enabled=False).locator(".take-away")
    wheel = re.search(r'"\./(.*\.whl)', still.locator(".install").inner_text())[1]
    assert f"First download {wheel}" in still.inner_text()
    assert still.get_by_role("link", name=wheel).get_attribute("href") == f"../downloads/{wheel}"
    live = reader.open("1-neuron").locator(".take-away").inner_text()
    assert f"@ {reader.base}/downloads/{wheel}" in live
    assert "First download" not in live


@pytest.mark.weekly
def test_a_downloaded_notebook_runs_after_the_steps_on_its_page(reader, tmp_path):
    page = reader.open("3-multilayer")
    *steps, last = page.locator(".install").inner_text().splitlines()
    shutil.copy(page.locator(".take-away a").first.evaluate("a => a.pathname"), tmp_path)
    # The last step would wait for a reader, so the same program runs the notebook in its place.
    script = "\n".join([*steps, last.replace(" lab ", " execute --inplace ")])
    python = Path(sys.base_prefix, "bin")  # not this environment's, which has the package
    passes(run(tmp_path, "sh", "-ec", script, PATH=f"{python}:{os.defpath}", PIP_COMPILE="false"))
    tools = tmp_path / "nnchap-env" / "bin"
    result = (tmp_path / "3-multilayer.ipynb").read_text(encoding="utf-8")
    assert "0.017 0.985 0.985 0.017" in result
    assert "widget-view" in result, "the stored copy has none, so the notebook really ran"
    assert (tools / "jupyter-lab").exists()
    assert not (tools / "jupyter-book").exists()
