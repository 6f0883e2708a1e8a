"""The chapter's recipes, beside scikit-learn's MLPRegressor."""

import warnings
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

import nnchap
from nnchap.surveys import solves_xor

from .report import faster, in_turn, scaling, seconds

x, y = nnchap.wave()
GOAL = 1e-4


def sklearn_error(**settings: object) -> float:
    """Train the same network, with no penalty and no early stop."""
    model = MLPRegressor(hidden_layer_sizes=(30,), activation="tanh", alpha=0, tol=0, **settings)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(x[:, None], y)
    return float(np.mean((model.predict(x[:, None]) - y) ** 2))


def survey() -> None:
    seeds = range(1, 21)
    stacked, singly = in_turn(
        partial(seconds, lambda: solves_xor(2, seeds, 2000)),
        partial(seconds, lambda: [nnchap.fit_xor(2, seed, 2000) for seed in seeds]),
    )
    faster("XOR from 20 seeds as a stack, against one at a time", stacked, singly)


def fewest_steps(error_after: Callable[[int], float]) -> int:
    """The steps needed to reach the goal, found by doubling and then halving, to within 2%."""
    low, high = 0, 1
    while error_after(high) > GOAL:
        low, high = high, 2 * high
        if high > 50_000:
            raise RuntimeError(f"The error never reached {GOAL}.")
    while high - low > max(1, 0.02 * high):
        middle = (low + high) // 2
        low, high = (low, middle) if error_after(middle) <= GOAL else (middle, high)
    return high


def time_to_goal(seed: int) -> list[float]:
    def ours(steps: int) -> float:
        return nnchap.fit_curve(x, y, 30, seed, method="lm", steps=steps).mse

    def theirs(steps: int) -> float:
        return sklearn_error(solver="lbfgs", max_iter=steps, max_fun=10**6, random_state=seed)

    return in_turn(
        *(partial(seconds, partial(f, fewest_steps(f))) for f in (ours, theirs)), rounds=5
    )


def second_order() -> None:
    ours, theirs = map(median, zip(*map(time_to_goal, range(1, 6)), strict=True))
    faster('Levenberg–Marquardt to error 1e-4, against `solver="lbfgs"`', ours, theirs)


def growth() -> None:
    # At rate 0.02, 300 neurons diverge. The rate does not change the work.
    runs = [
        partial(nnchap.fit_curve, *nnchap.wave(n), width, steps=1000, learning_rate=0.002)
        for n, width in [(200, 30), (2000, 30), (200, 300)]
    ]
    scaling("10× the points, by gradient descent", runs[0], runs[1])
    scaling("10× the width, by gradient descent", runs[0], runs[2])


def run() -> None:
    survey()
    second_order()
    growth()
