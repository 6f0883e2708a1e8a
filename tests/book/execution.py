"""One execution of each notebook, shared by the regression check, the solutions and the figures."""

import contextlib
import io
import json
import subprocess
import tempfile
import traceback
import warnings
from functools import cache
from pathlib import Path
from typing import NamedTuple

import nbformat

from tools.figures import instrument
from tools.pages import FIND_TOOLS, has_house_rules

from ..helpers import ROOT, read, solutions
from .scratch import pytest_in

# Another machine rounds differently. This has the same effect, on every draw and starting weight.
NOISE = """
import numpy as np
from nnchap import Network, Stream
noise, normal, build = np.random.default_rng(SEED), Stream.normal, Network.__init__
Stream.normal = lambda self, n, sd=1.0: normal(self, n, sd) * (1 + 1e-15 * noise.normal(size=n))
def shaken(self, *args, **kwargs):
    build(self, *args, **kwargs)
    for W in self.weights:
        W += 2e-16 * noise.normal(size=W.shape)
Network.__init__ = shaken
"""


def shake(notebook, seed):
    apart = f"exec({NOISE!r}, {{'SEED': {seed}}})"  # so its names are not the notebook's
    notebook.cells.insert(0, nbformat.v4.new_code_cell(apart, execution_count=1))


class Execution(NamedTuple):
    regression: subprocess.CompletedProcess
    answers: list  # for each solution, the lines that it printed and its traceback, if any


def regression(*paths, **environment):
    """What `make regression` runs."""
    options = ["-p", "tools.regression", "--nbval", "--nbval-current-env"]
    return pytest_in(ROOT, *options, *paths, **environment)


@cache
def executed(path):
    """Check a copy of the notebook. One of ours gets rounding noise, and tries its solutions."""
    if not has_house_rules(path):  # in its own folder, since it may read files there
        return Execution(regression(path), [])
    with tempfile.TemporaryDirectory() as folder:
        copy, results = Path(folder, path.name), Path(folder, "results")
        code = (
            f"{FIND_TOOLS}\nfrom {__name__} import hand_back\n"
            f"hand_back(globals(), {str(path)!r}, {str(results)!r})"
        )
        notebook = read(path)
        shake(notebook, seed=0)
        instrument(notebook, path)  # so that `make site` need not run it again
        notebook.cells.append(nbformat.v4.new_code_cell(code, execution_count=1))
        nbformat.write(notebook, copy)
        result = regression(copy)
        return Execution(result, json.loads(results.read_bytes()) if results.exists() else [])


def hand_back(names, path, results):
    """In the notebook's kernel: try each solution."""
    Path(results).write_text(json.dumps([answer(code, dict(names)) for code in solutions(path)]))


def answer(code, names):
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code, names)
            return printed.getvalue().splitlines(), ""
    except Exception:
        return [], traceback.format_exc()
