"""One execution of each notebook, shared by the regression check, the solutions and the figures."""

import contextlib
import io
import re
import warnings

import nbformat

from tools.figures import instrument
from tools.pages import FIND_TOOLS, has_house_rules

from ..helpers import ROOT, read, solutions, sources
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


def regression(*paths, **environment):
    """What `make regression` runs."""
    options = ["-p", "tools.regression", "--nbval", "--nbval-current-env"]
    return pytest_in(ROOT, *options, *paths, **environment)


def executed(path, folder):
    """Check a copy of the notebook. One of ours gets rounding noise, and tries its solutions."""
    if not has_house_rules(path):  # in its own folder, since it may read files there
        return regression(path)
    code = f"{FIND_TOOLS}\nfrom {__name__} import try_solutions\n"
    code += f"try_solutions(globals(), {str(path)!r})"
    notebook = read(path)
    shake(notebook, seed=0)
    instrument(notebook, path)  # so that `make site` need not run it again
    notebook.cells.append(nbformat.v4.new_code_cell(code, execution_count=1))
    nbformat.write(notebook, folder / path.name)
    return regression(folder / path.name)


def kinds(path):
    """Of each exercise: paper, code or lab."""
    return re.findall(r"\*\*Exercise \d+\*\* \((\w+)", "\n".join(sources(path, "markdown")))


def try_solutions(names, path):
    """In the notebook's kernel."""
    for kind, code in zip(kinds(path), solutions(path), strict=True):
        strict = warnings.catch_warnings(action="error", category=RuntimeWarning)
        with strict, contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(code, f"this solution:\n{code}", "exec"), dict(names))
        checked = printed.getvalue() == "Correct.\n" if kind == "code" else "assert " in code
        assert checked, f"This solution must assert its answer, or pass `check`:\n{code}"
