"""Machines round differently. That must not decide where training stops."""

import numpy as np
import pytest

import nnchap
from nnchap.labs import OverfitLab

NOISY = OverfitLab(step=0).fit
X, Y = NOISY.X[:, 0], NOISY.y
LINE = np.linspace(0, 1, 200)
RUNS = {
    "exact": (Y, lambda y: nnchap.fit_curve(X, y, 30, method="lm", steps=300)),
    "local minimum": (Y, lambda y: nnchap.fit_curve(X, y, 1, method="lm", steps=3000)),
    "least squares": (Y, lambda y: nnchap.fit_curve(X, y, 3, method="lm", activation="identity")),
    "deep": (nnchap.sawtooth(2)(LINE), lambda y: nnchap.fit_deep(LINE, y, 8, 2, 1, steps=300)),
    "no penalty": (Y[::5], lambda y: nnchap.fit_network(X[::5], y, 12, decay=0, steps=300)),
}


@pytest.mark.parametrize(("y", "train"), RUNS.values(), ids=RUNS)
def test_eight_copies_that_differ_by_rounding_stop_at_the_same_step(y, train):
    copies = y * (1 + 1e-15 * np.random.default_rng(0).normal(size=(8, len(y))))
    (steps,) = {len(train(copy).history) - 1 for copy in copies}
    assert steps not in (20, 300, 3000), "it stopped of its own accord"


def test_an_exact_fit_stops_at_the_stated_tolerance():
    *_, before, last = 2 * OverfitLab().fit.history  # the mean of y² is 1 in training
    assert last <= 1e-16 < before
