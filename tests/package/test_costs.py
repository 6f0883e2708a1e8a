"""Work that is too big is refused before it starts, and work that is long says so."""

import io
import sys
import tracemalloc

import nbformat
import numpy as np
import pytest

import nnchap
from nnchap import _checks as checks
from nnchap import _progress as progress
from nnchap import compare, fit_curve, fit_deep, fit_network, fit_xor
from nnchap.surveys import solves_xor
from tools.refresh import execute

from .examples import HOUSES, u


@pytest.fixture
def peak():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()


@pytest.mark.parametrize(
    "call",
    [
        lambda: fit_curve(u, u, width=10**9),
        lambda: fit_curve(u, u, steps=10**12),
        lambda: fit_curve(*nnchap.wave(10_000), width=10_000),
        lambda: fit_curve(*nnchap.wave(10_000), width=2_000, method="lm"),
        lambda: fit_curve(u[:4], u[:4], width=10_000, steps=0).predict(np.zeros(10_000)),
        lambda: fit_xor(width=10**9),
        lambda: fit_deep(u[:4], u[:4], width=1000, depth=20),
        lambda: nnchap.wave(10**9),
        lambda: nnchap.sawtooth(10**9),
        lambda: nnchap.interpolant(np.sin, 0, 1, 10**9),
        lambda: solves_xor(2, range(10**9)),
    ],
)
def test_huge_sizes_are_refused_before_allocating(call, peak):
    with pytest.raises(ValueError, match=r"limit|from \d"):
        call()
    assert peak() < 5e6


def test_depth_costs_a_prediction_no_memory(peak):
    shallow, deep = (fit_deep(u, u, 8, depth, steps=0) for depth in (2, 20))
    x = np.linspace(0, 1, 20_000)
    tracemalloc.clear_traces()
    shallow.predict(x)
    before = peak()
    deep.predict(x)
    assert peak() < 1.5 * before


def test_a_table_past_the_limit_is_refused_before_it_is_cleaned(monkeypatch):
    monkeypatch.delattr("nnchap.table.clean.useful")
    with pytest.raises(ValueError, match=r"100,000 rows times .* past the limit"):
        compare(dict.fromkeys(range(200), np.zeros(100_000)), 0)


@pytest.mark.filterwarnings("error")
def test_a_fit_of_many_minutes_warns_before_it_starts():
    checks.effort(10_000, parameters=250)
    with pytest.raises(UserWarning, match=r"about \d+ minutes"):
        fit_network(np.random.default_rng(0).normal(size=(6000, 600)), np.arange(6000))


@pytest.mark.parametrize(
    ("call", "terminal", "long_run", "bar"),
    [
        (lambda: fit_xor(steps=500), True, 100_000, "/500 "),
        (lambda: fit_xor(steps=5), True, 100_000, ""),
        (lambda: fit_xor(steps=500), False, 100_000, ""),
        (lambda: compare(HOUSES, "price"), True, 1, "/5 "),
        (lambda: compare(HOUSES, "price"), True, progress.LONG_RUN, ""),
    ],
)
def test_only_a_long_run_in_a_terminal_shows_one_bar(monkeypatch, call, terminal, long_run, bar):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(progress, "LONG_RUN", long_run)
    call()
    assert bar in screen.getvalue() if bar else not screen.getvalue()
    assert ("step" in screen.getvalue()) == (bar == "/500 ")


def test_a_notebook_shows_the_bar_and_stores_none_of_it():
    code = """
import nnchap
from IPython.display import DisplayHandle
shown, update = [], DisplayHandle.update
DisplayHandle.update = lambda self, data, **kw: (shown.append(data), update(self, data, **kw))
nnchap.fit_xor(steps=40_000)
assert any("/40000" in data.get("text/plain", "") for data in shown)
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    execute(notebook)
    assert [output.data for output in notebook.cells[0].outputs] == [{}]
