"""Tables whose right verdict is known. The tests try a few of each, and the benchmark many."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from nnchap._arrays import Array

Case = tuple[Array, Array]


def plane(rows: int, inputs: int, kind: str, r: Generator) -> Case:
    """With normal or heavy-tailed noise, or two classes whose log-odds are a plane."""
    X, slopes = r.normal(size=(rows, inputs)), r.normal(size=inputs)
    z = 2 * X @ slopes / np.linalg.norm(slopes)
    if kind == "classes":
        return X, (z + r.logistic(size=rows) > 0).astype(float)
    return X, z + (r.standard_t(2, rows) if kind == "heavy tails" else r.normal(size=rows))


def repeated(r: Generator) -> Case:
    table = r.normal(size=(60, 5))[r.integers(60, size=300)]
    return table[:, 1:], table[:, 0]


def walks(r: Generator, rise: float = 0) -> Case:
    table = (r.normal(size=(300, 3)) + np.array([rise, 0, 0])).cumsum(axis=0)
    return table[:, 1:], table[:, 0]


def joined(r: Generator) -> Case:
    X, y = repeated(r)
    return np.column_stack([X, r.normal(size=len(y))]), y


def drifting_product(r: Generator) -> Case:
    """The noise drifts too, so that neighbours are held out together."""
    table = r.normal(size=(500, 3))
    for row in range(1, len(table)):
        table[row] += 0.9 * table[row - 1]
    return table[:, 1:], table[:, 1] * table[:, 2] + 0.4 * table[:, 0]


def spoilt(value: float, count: int, r: Generator) -> Case:
    X, y = plane(200, 3, "numbers", r)
    X[r.choice(200, count, replace=False), 0] = value
    return X, y


def coded_groups(r: Generator) -> Case:
    code = r.integers(1, 9, 240)
    X = np.column_stack([code, r.normal(size=240)])
    return X, 2 * r.normal(size=9)[code] + X[:, 1] + r.normal(size=240)


def season(r: Generator) -> Case:
    X = np.column_stack([np.linspace(0, 4, 208), r.normal(size=208)])
    wave = 2 * np.sin(2 * np.pi * X[:, 0] + r.uniform(0, 6))
    return X, wave + X.sum(axis=1) + r.normal(size=208) / 2


def sorted_plane(r: Generator) -> Case:
    X, y = plane(200, 3, "numbers", r)
    y += 2 * r.normal(size=200)
    return X[np.argsort(y)], np.sort(y)


def sorted_twice(r: Generator) -> Case:
    """By a group, and then by y."""
    X, y = plane(200, 3, "numbers", r)
    group = r.integers(4, size=200)
    y += group + 2 * r.normal(size=200)
    order = np.lexsort([y, group])
    return np.column_stack([X, group])[order], y[order]


def before_and_after(r: Generator) -> Case:
    return walks(r)[0], np.repeat([0.0, 1.0], 150)


def visits(r: Generator) -> Case:
    """Thirty people, each with a number and six rows. Their inputs say nothing of y."""
    table = np.repeat(r.normal(size=(30, 4)), 6, axis=0) + 0.2 * r.normal(size=(180, 4))
    return np.column_stack([np.arange(180) // 6, table[:, 1:]]), table[:, 0]


# A way to make a table, and the verdicts that are right for it.
TRAPS: dict[str, tuple[Callable[[Generator], Case], set[str]]] = {
    "noise with repeated rows": (repeated, {"nothing"}),
    "three random walks": (walks, {"nothing", "linear", "bent"}),
    "noise with rows repeated by a join": (joined, {"nothing"}),
    "random walks, one rising": (partial(walks, rise=2), {"nothing", "linear", "bent"}),
    "a product of drifting inputs": (drifting_product, {"network"}),
    "a plane with −999 for gaps": (partial(spoilt, -999, 5), {"linear"}),
    "a plane with one wild input": (partial(spoilt, 80, 1), {"linear"}),
    "a plane with two wild inputs": (partial(spoilt, 80, 2), {"linear"}),
    "a plane sorted by y": (sorted_plane, {"linear"}),
    "a plane sorted by a group and then by y": (sorted_twice, {"linear"}),
    "random walks against before and after": (before_and_after, {"nothing", "linear", "bent"}),
    "noise from thirty people, seen six times each": (visits, {"nothing"}),
    "eight groups coded 1 to 8": (coded_groups, {"bent", "network"}),
    "a season over four years": (season, {"bent", "network"}),
}
