"""What `compare` costs, and how often it names the wrong winner.

Run it alone with ``python -m tools.benchmarks.comparison``.
"""

from collections import Counter
from functools import partial

import numpy as np
from sklearn import datasets

import nnchap
from nnchap._arrays import Array
from nnchap.fitting.compare import compare

from .report import HEADING, in_turn, row, scaling, seconds

TRIALS = 100
SIZES = [(30, 2), (100, 1), (100, 5), (300, 10), (1000, 3)]  # rows and inputs


def five_fits(X: Array, y: Array) -> None:
    fold = np.random.default_rng(0).permutation(len(y)) % 5
    for k in range(5):
        nnchap.fit_network(X[fold != k], y[fold != k], seed=k + 1)


def cost() -> None:
    tables = {
        "concrete": nnchap.concrete(),
        "diabetes": nnchap.diabetes(),
        "breast cancer": datasets.load_breast_cancer(return_X_y=True),
    }
    for name, (X, y) in tables.items():
        runs = partial(compare, X, y), partial(five_fits, X, y)
        whole, fits = in_turn(*(partial(seconds, run) for run in runs), rounds=5)
        result = f"{whole / fits:.2f}× ({whole:.2f} s against {fits:.2f} s)"
        row(f"compare on {name}, against five network fits", result)


def growth() -> None:
    X, y = datasets.make_friedman1(10_000, 8, noise=1, random_state=0)
    few, many = (partial(compare, X[:n], y[:n]) for n in (1_000, 10_000))
    scaling("compare, 10,000 rows against 1,000", few, many)


def linear_table(rows: int, inputs: int, kind: str, seed: int) -> tuple[Array, Array]:
    """A plane with normal or heavy-tailed noise, or two classes whose log-odds are a plane."""
    r = np.random.default_rng(seed)
    X, slopes = r.normal(size=(rows, inputs)), r.normal(size=inputs)
    z = 2 * X @ slopes / np.linalg.norm(slopes)
    if kind == "classes":
        return X, (z + r.logistic(size=rows) > 0).astype(float)
    return X, z + (r.standard_t(2, rows) if kind == "heavy tails" else r.normal(size=rows))


def false_winners() -> None:
    for kind in ("numbers", "heavy tails", "classes"):
        for rows, inputs in SIZES:
            tables = (linear_table(rows, inputs, kind, seed) for seed in range(TRIALS))
            said = Counter(compare(X, y).verdict for X, y in tables)
            wrong = said["bent"] + said["network"]
            row(
                f"compare on linear tables, {kind}, {rows:,} × {inputs}: another winner",
                f'{wrong} in {TRIALS} (and "nothing" {said["nothing"]})',
            )


def run() -> None:
    cost()
    growth()
    false_winners()


if __name__ == "__main__":
    print(HEADING)
    run()
