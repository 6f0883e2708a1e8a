"""web/runner.py, the page's Python. It is quicker to test here than in a browser."""

import json
import multiprocessing
import re
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from nnchap.labs._rules import RULES

from ..helpers import ROOT

# Its output depends on everything that PASSING touches.
WITNESS = """import sys, warnings
print(np.ones(1) / 3, np.geterr(), sys.stdin.closed, warnings.filters[0])
print(nnchap.sigmoid(0), nnchap.Stream(1).normal(1), nnchap.nile()[1][0])"""
PASSING = [
    "print = np = sigmoid = 3",
    "np.seterr(all='raise'); np.set_printoptions(precision=1)",
    "exit()",
    "nnchap.sigmoid = nnchap.Stream.normal = nnchap.exercises._require = None",
    "nnchap.nile()[1][0] = 0",
    "import sys; sys.stdout.close(); sys.stdout = sys.stderr = None",
    "import warnings; warnings.simplefilter('ignore')",
    "import tempfile; tempfile.tempdir = None; tempfile.gettempdir()",
]


def call(name, *arguments):
    sys.path.append(str(ROOT / "tools/site/web"))
    return json.loads(getattr(__import__("runner"), name)(*arguments))


def run_and_read(code, exercise):
    shown = []
    return call("run", code, "", exercise, shown.append) | {"output": "".join(shown)}


@pytest.fixture(scope="module")
def python():
    """A process apart, since the accidents would reach pytest's own threads."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda *job: pool.submit(*job).result()


@pytest.fixture(scope="module")
def run(python):
    return lambda code, exercise="": python(run_and_read, code, exercise)


@pytest.mark.parametrize(("code", "output"), [("print(1)\n0", "1\n0\n"), ("None", ""), ("", "")])
def test_a_last_expression_shows_as_in_a_notebook(run, code, output):
    assert run(code) == {"verdict": "Done.", "error": "", "output": output, "spoilt": False}


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("def log_loss(a, y)\n    return 1", "SyntaxError"),
        ("def log_loss(a, y):\n    nnchap.Stream(-1)", "ValueError: seed"),
        ("def f(): f()\nf()", "RecursionError"),
        ("exit()", "SystemExit"),
        ("input()", "does not work in this page"),
        ("import absent", "This page has Python, numpy and nnchap"),
        ("x = 1", "function named log_loss"),
        ("def log_loss(a, y): print(1)", "returns nothing.*not only print"),
    ],
)
def test_a_mistake_is_explained_by_the_students_own_lines(run, code, pattern):
    result = run(code, "log_loss")
    assert re.search(pattern, f"{result['verdict']} {result['error']}")
    assert set(re.findall('File "(.*?)"', result["error"])) <= {"your code"}


@pytest.mark.parametrize("code", PASSING)
def test_a_run_spoils_no_later_one(run, code):
    before = run(WITNESS)
    assert before["verdict"] == "Done."
    assert not run(code)["spoilt"]
    assert run(WITNESS) == before


@pytest.mark.parametrize("code", ["np.cbrt = 3", "np.random.seed = 0", "del np.linalg.det; 1 / 0"])
def test_a_change_to_numpy_is_named_and_asks_for_a_restart(run, code):
    result = run(code)
    assert result["spoilt"]
    assert "Your code changed numpy." in result["output"]


def test_runs_between_its_folds_leave_the_table_lab_alone(python, run):
    settings = {name: rule["default"] for name, rule in RULES["table"].items()}
    request = {"settings": settings | {"table": "diabetes", "width": 2}}

    def answer(code):
        reply = python(call, "table_step", json.dumps({"id": 1, "request": request}))
        while "progress" in reply:
            assert run(code)["verdict"] == "Done."
            reply = python(call, "table_step", '{"id": 1}')
        return reply["answer"]["result"]

    assert answer("nnchap.Network.__call__ = 3; np.seterr(all='raise')") == answer("")
