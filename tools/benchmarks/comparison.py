"""What `compare` costs, and how often it names the wrong winner.

Run it alone with ``python -m tools.benchmarks.comparison``.
"""

import warnings
from collections import Counter
from functools import partial

import numpy as np
from sklearn import datasets

import nnchap
from nnchap._arrays import Array
from nnchap.fitting.compare import compare

from .report import HEADING, in_turn, row, scaling, seconds
from .tables import tables
from .verdicts import TRAPS, plane

TRIALS = 50
SIZES = [(30, 2), (100, 1), (100, 5), (300, 10), (1000, 3)]  # rows and inputs


def five_fits(X: Array, y: Array) -> None:
    fold = np.random.default_rng(0).permutation(len(y)) % 5
    for k in range(5):
        nnchap.fit_network(X[fold != k], y[fold != k], seed=k + 1)


def cost() -> None:
    timed = {
        "concrete": nnchap.concrete(),
        "diabetes": nnchap.diabetes(),
        "breast cancer": datasets.load_breast_cancer(return_X_y=True),
    }
    for name, (X, y) in timed.items():
        runs = partial(compare, X, y), partial(five_fits, X, y)
        whole, fits = in_turn(*(partial(seconds, run) for run in runs), rounds=3)
        result = f"{whole / fits:.2f}× ({whole:.2f} s against {fits:.2f} s)"
        row(f"compare on {name}, against five network fits", result)


def growth() -> None:
    X, y = datasets.make_friedman1(10_000, 8, noise=1, random_state=0)
    few, many = (partial(compare, X[:n], y[:n]) for n in (1_000, 10_000))
    scaling("compare, 10,000 rows against 1,000", few, many)


def false_winners() -> None:
    for kind in ("numbers", "heavy tails", "classes"):
        for rows, inputs in SIZES:
            made = (
                plane(rows, inputs, kind, np.random.default_rng(seed)) for seed in range(TRIALS)
            )
            said = Counter(compare(X, y).verdict for X, y in made)
            wrong = said["bent"] + said["network"]
            row(
                f"compare on linear tables, {kind}, {rows:,} × {inputs}: another winner",
                f'{wrong} in {TRIALS} (and "nothing" {said["nothing"]})',
            )


def traps() -> None:
    for name, (make, right) in TRAPS.items():
        said = [compare(*make(np.random.default_rng(seed))).verdict for seed in range(20)]
        row(f"compare on {name}", f"right {sum(each in right for each in said)} times in 20")


def coverage() -> None:
    """Each third of a table's rows gets its band from the other two."""
    for name, X, y in tables():
        if y.nunique() > 2:
            third, inside = np.random.default_rng(0).permutation(len(y)) % 3, 0
            for new in (third == k for k in range(3)):
                with warnings.catch_warnings(action="ignore"):
                    low, high = compare(X[~new], y[~new]).interval(X[new])
                inside += np.sum((low <= y[new]) & (y[new] <= high))
            row(f"The 90% band on {name}", f"holds {inside / len(y):.0%} of new rows")


def run() -> None:
    cost()
    growth()
    false_winners()
    traps()
    coverage()


if __name__ == "__main__":
    print(HEADING)
    run()
