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
    """Group exact copies of a row, if there are more than shuffling each column would give."""
    table = np.column_stack([data.X, data.y])
    stream, shuffled = Stream(0), table.copy()
    for place in data.design.places:
        shuffled[:, place] = table[np.argsort(stream.uniform(len(table))), place]
    group = np.unique(table, axis=0, return_inverse=True)[1].ravel()
    copies = len(table) - group.max() - 1
    by_chance = len(table) - len(np.unique(shuffled, axis=0))
    if copies <= 1.5 * by_chance + 2 or group.max() + 1 < 2 * FOLDS or not can_split(data, group):
        return data
    note = f"{copies:,} rows repeat an earlier row, so each row is held out with its copies."
    return replace(data, group=group, notes=(*data.notes, note))


def with_neighbours_together(data: Data, misses: Array) -> Data:
    """Group the rows into runs, if a row's miss foretells the next one's, as in a time series."""
    first = np.sort(np.unique(data.group, return_index=True)[1])  # a copy is no neighbour
    y, misses = data.y[first], misses[first]
    if len(y) < 3 * RUNS or _is_sorted(y, bool(data.classes)) or misses.var() < EXACT * y.var():
        return data
    ranks = np.argsort(np.argsort(misses))
    if np.corrcoef(ranks[:-1], ranks[1:])[0, 1] < ALIKE:
        return data
    run = np.empty(len(first), np.intp)
    run[data.group[first]] = np.arange(len(first)) * RUNS // len(first)
    note = (
        f"Neighbouring rows are missed alike, as in a time series, so they are held out together, "
        f"in {RUNS} runs. To prevent that, shuffle the rows or give groups."
    )
    return replace(data, group=run[data.group], notes=(*data.notes, note))


def _is_sorted(y: Array, classes: bool) -> bool:
    """Sorting by y makes neighbours' misses alike too, and does no harm."""
    steps = np.sign(np.diff(y))
    if classes:
        return bool(np.count_nonzero(steps) <= 2 * y.max())
    return bool(abs(steps.sum()) > 0.8 * np.count_nonzero(steps))
