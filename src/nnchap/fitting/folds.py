"""Which rows are held out together. A row must not be scored by a model that saw its twin."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._arrays import Array
from ..stream import Stream
from .data import Data
from .rivals import Model

FOLDS = 5
RUNS = 10  # of neighbouring rows
ALIKE = 0.4  # neighbours' misses have about 0.8 on random walks, and under 0.2 on most tables
DRIFTS = 0.9  # an input whose neighbouring values are this alike wanders with time
MOST_SERIES = 20  # that may take turns in one table, as when each date has a row for each town
EXACT = 0.005  # of y's variance. What so good a fit misses is smooth, and not a sign of drift.


class Fold(NamedTuple):
    held_out: NDArray[np.bool_]
    models: dict[str, Model]  # fitted to the other rows


def deal(data: Data, stream: Stream) -> NDArray[np.intp]:
    """Each row's fold. Shuffle the groups, and deal them round like cards."""
    order = np.argsort(stream.uniform(data.group.max() + 1))
    if data.classes:  # deal one class after another, so that each fold gets its share of each
        share = np.bincount(data.group, data.y) / np.bincount(data.group)
        order = order[np.argsort(share[order], kind="stable")]
    return np.argsort(order)[data.group] % FOLDS


def can_split(data: Data, fold: NDArray[np.intp]) -> bool:
    """Whether every class has rows in two folds, so that it is never all held out."""
    return all(np.ptp(fold[data.y == k]) for k in range(len(data.classes or ())))


def with_copies_together(data: Data) -> Data:
    """Group the copies of a row, if there are more than shuffling each column would give.

    A bad join repeats only a part of each row, so we also look at y with each single input.
    """
    table = np.column_stack([data.X, data.y])
    stream, shuffled, n = Stream(0), table.copy(), len(table)
    for place in data.design.places:
        shuffled[:, place] = table[np.argsort(stream.uniform(n)), place]

    group = _copies(table)
    copies, by_chance = n - _count(group), n - _count(_copies(shuffled))
    found = [group] if copies > 1.5 * by_chance + 2 and _count(group) >= 2 * FOLDS else []
    for place in data.design.places:
        group, mixed = (_copies(each[:, np.r_[place, -1]]) for each in (table, shuffled))
        if 3 * RUNS <= _count(group) < 0.6 * _count(mixed):
            found.append(group)
    group = min(found, key=_count, default=data.group)
    if not (found and can_split(data, group)):
        return data
    note = (
        f"{n - _count(group):,} rows repeat all or part of an earlier row, so each row is held out "
        "with its copies."
    )
    return replace(data, group=group, notes=(*data.notes, note))


def _copies(table: Array) -> NDArray[np.intp]:
    """A number for each row, which equal rows share."""
    return np.unique(table, axis=0, return_inverse=True)[1].ravel()


def _count(group: NDArray[np.intp]) -> int:
    return int(group.max()) + 1


def with_neighbours_together(data: Data, misses: Array) -> Data:
    """Group the rows into runs, if a row's miss foretells the next one's, as in a time series."""
    first = np.sort(np.unique(data.group, return_index=True)[1])  # a copy is no neighbour
    X, y, misses = data.X[first], data.y[first], misses[first]
    if len(y) < 3 * RUNS or _only_sorted(X, y, bool(data.classes)):
        return data
    lags = range(1, 1 + min(MOST_SERIES, len(y) // (3 * RUNS)))
    if misses.var() < EXACT * y.var() or max(_alike(misses, lag) for lag in lags) < ALIKE:
        return data
    run = np.empty(len(first), np.intp)
    run[data.group[first]] = np.arange(len(first)) * RUNS // len(first)
    note = (
        f"Neighbouring rows are missed alike, as in a time series, so they are held out together, "
        f"in {RUNS} runs. To prevent that, shuffle the rows or give groups."
    )
    return replace(data, group=run[data.group], notes=(*data.notes, note))


def _alike(values: Array, lag: int = 1) -> float:
    """The rank correlation of each value with the one that comes so many rows later."""
    ranks = np.unique(values, return_inverse=True)[1].astype(float)
    ranks -= ranks.mean()
    return float(ranks[:-lag] @ ranks[lag:] / (ranks @ ranks or 1))


def _only_sorted(X: Array, y: Array, classes: bool) -> bool:
    """Sorting by y makes neighbours' misses alike too, and does no harm, unless an input drifts."""
    steps = np.sign(np.diff(y))
    if classes:
        return bool(np.count_nonzero(steps) <= 2 * y.max())
    return bool(abs(steps.sum()) > 0.8 * np.count_nonzero(steps) and max(map(_alike, X.T)) < DRIFTS)
