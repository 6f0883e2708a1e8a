"""Which rows are held out together. A row must not be scored by a model that saw its twin."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array
from ..stream import Stream
from .data import Data
from .penalty import left_over

FOLDS = 5
RUNS = 10  # of neighbouring rows
STRETCHES = 15  # fewer may be the doses or the years of an experiment
ALIKE = 0.4  # neighbours' misses have about 0.8 on random walks, and under 0.2 on most tables
DRIFTS = 0.8  # an input whose neighbouring values are this alike wanders with time
SEVERAL = 20  # different values, without which an input is more like a category
MOST_SERIES = 20  # that may take turns in one table, as when each date has a row for each town
EXACT = 0.005  # of y's variance. What so good a fit misses is smooth, and not a sign of drift.


class Groups(NamedTuple):
    of: NDArray[np.intp]  # each row's group, from 0
    called: str
    note: str = ""
    chosen: bool = False  # by the caller or by a column, so that runs cannot replace them


def deal(data: Data, groups: Groups, stream: Stream) -> NDArray[np.intp]:
    """Each row's fold. Shuffle the groups, and deal them round like cards."""
    order = np.argsort(stream.uniform(count(groups.of)))
    if data.classes:  # deal one class after another, so that each fold gets its share of each
        share = np.bincount(groups.of, data.y) / np.bincount(groups.of)
        order = order[np.argsort(share[order], kind="stable")]
    return np.argsort(order)[groups.of] % FOLDS


def can_split(data: Data, group: NDArray[np.intp]) -> bool:
    """Whether there is a group for each fold, and no class is all in one."""
    classes = range(len(data.classes or ()))
    return count(group) >= FOLDS and all(np.ptp(group[data.y == k]) for k in classes)


def count(group: NDArray[np.intp]) -> int:
    return int(group.max()) + 1


def _numbered(table: Array) -> NDArray[np.intp]:
    """A number for each row, which equal rows share."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in table + 0.0])


def named(data: Data) -> Iterator[Groups]:
    """The families that a column names, smallest first. A row with no name stands alone."""
    for name, family in sorted(data.families.items(), key=lambda each: -count(each[1])):
        alone = -1.0 - np.arange(len(family))
        group = _numbered(np.where(family < 0, alone, family))
        called = f"whole groups of {name}" if count(group) < len(group) else "single rows"
        yield Groups(group, called, chosen=2 * count(group) <= len(group))


def found(data: Data) -> Groups:
    """The first kind of family that the table shows, or else single rows."""
    kinds = (each for rule in (named, _stretches, _copies) for each in rule(data))
    single = Groups(np.arange(len(data.y)), "single rows")
    return next((each for each in kinds if can_split(data, each.of)), single)


def _stretches(data: Data) -> Iterator[Groups]:
    """Each chick has its own number, a stretch of rows, and a weight unlike the other chicks'."""
    for each, place in zip(data.design.inputs, data.design.places, strict=True):
        x, n = data.X[:, place], len(data.y)
        stretch = np.cumsum(np.r_[0, np.diff(x, axis=0).any(axis=1)])
        k = count(stretch)
        if each.levels or not STRETCHES <= k <= n / 3 or np.any(x % 1) or len(np.unique(x)) < k:
            continue
        X, y = data.scaled
        misses = left_over(y, X)
        between = np.sum(np.bincount(stretch, misses) ** 2 / np.bincount(stretch))
        within = misses @ misses - between
        if misses.var() > EXACT * y.var() and between / k > 3 * within / (n - k):  # an F test
            note = (
                f"Each value of {each.name} has a stretch of rows that are alike. If it only names "
                "people or things, choose it as the groups, and it is then no input."
            )
            yield Groups(stretch, f"whole groups of {each.name}", note, chosen=True)


def _copies(data: Data) -> Iterator[Groups]:
    """Far more repeats than shuffling each input gives. A bad join repeats only part of a row."""
    table, n = np.column_stack([data.X, data.y]), len(data.y)
    stream, shuffled = Stream(0), table.copy()
    kind = data.y if len(np.unique(data.y)) < SEVERAL else np.zeros(n)  # shuffle within a class
    for place in data.design.places:
        rows = np.lexsort([stream.uniform(n), kind])
        shuffled[np.argsort(kind, kind="stable"), place] = table[rows, place]

    called, note = "whole groups of copies", "Many rows repeat all or part of an earlier row."
    for place in data.design.places:
        real, mixed = (_numbered(each[:, np.r_[place, -1]]) for each in (table, shuffled))
        if 3 * RUNS <= count(real) < 0.6 * n and count(mixed) > 0.9 * n:
            yield Groups(real, called, note)
    copies, by_chance = (n - count(_numbered(each)) for each in (table, shuffled))
    if copies > 2 * by_chance + max(2, n / 20):
        yield Groups(_numbered(data.X), called, note)


def runs(data: Data, groups: Groups, misses: Array) -> Groups | None:
    """Runs of rows, if an input drifts and a row's miss foretells the next, as in a time series."""
    first = np.unique(groups.of, return_index=True)[1]  # a copy is no neighbour
    X, y, misses = data.X[first], data.y[first], misses[first]
    if len(y) < 3 * RUNS or (not data.classes and misses.var() < EXACT * y.var()):
        return None
    lags = range(1, 1 + min(MOST_SERIES, len(y) // (3 * RUNS)))
    misses = misses if data.classes else _ranks(misses)  # a sure class's tiny misses say nothing
    if not any(_alike(misses, lag) > ALIKE and _drifts(data, X, y, lag) for lag in lags):
        return None
    note = (
        "Neighbouring rows are missed alike, as in a time series. If their order means nothing, "
        "give the rows' numbers as the groups."
    )
    return Groups(groups.of * RUNS // len(first), "whole runs of neighbouring rows", note)


def _drifts(data: Data, X: Array, y: Array, lag: int) -> bool:
    """Sorting by a category and by y makes inputs seem to drift, until we allow for those two."""
    ranks = np.column_stack([_ranks(x) for x in X.T])
    several = ranks.max(axis=0) + 1 >= SEVERAL
    outcome = np.eye(len(data.classes))[y.astype(int)] if data.classes else _ranks(y)
    sorters = np.column_stack([ranks[:, ~several], outcome])
    drifting = [x for x in ranks.T[several] if _alike(x, lag) > DRIFTS]
    return any(_alike(left_over(x, sorters), lag) > ALIKE for x in drifting)


def _ranks(values: Array) -> Array:
    return np.unique(values, return_inverse=True)[1].astype(float)


def _alike(values: Array, lag: int) -> float:
    """The correlation of each value with the one that comes so many rows later."""
    values = values - values.mean()
    return float(values[:-lag] @ values[lag:] / (values @ values or 1))
