"""Does a network beat a regression on this table? Fit both to some rows, and score the others."""

from collections.abc import Iterator
from dataclasses import replace
from math import comb

import numpy as np

from .. import _checks as checks
from .._progress import progress
from ..stream import Stream, as_stream
from ..table.prepare import prepare
from . import folds, notes, rivals
from .comparison import Comparison
from .data import Data, check_classes, standardized
from .folds import FOLDS, Groups
from .penalty import STEPS
from .trial import Trial
from .tries import long_lists, parameters

MOST_CLASSES = 10  # each pair of them needs a fit of its own
FITS = 4  # the rivals of one fold take about as long as this many networks


def compare(
    X: object, y: object, *, groups: object = None, width: int = 8, seed: int | Stream = 1
) -> Comparison:
    """Cross-validate a regression, that regression with bends, and a network, on the same folds.

    Rows with a missing number are dropped, and so are columns that only name the rows. Without
    `groups`, one subject's rows are held out together, and so are copies of a row and neighbours
    in a time series. The summary says what was held out, and its notes tell of the other steps.

    Args:
        X: The inputs: a data frame, the result of `read_table`, or an array with a row for each
            point.
        y: Numbers, or up to ten classes, or the name of the column of X that holds them.
        groups: A label of any type for each row, or the name of a column of X. Rows with the same
            label, such as one patient's visits, are held out together.
        width: The number of the network's hidden neurons.
        seed: An integer, or a Stream to go on drawing from. It deals the folds and starts the
            networks.

    Returns:
        A Comparison, with the held-out scores, a verdict, predictions and a plot.
    """
    width = checks.whole("width", width, 1, checks.MAX_WIDTH)
    *_, last = cross_validate(*ready(X, y, groups, width), width, seed)
    return Comparison(last)


def ready(X: object, y: object, groups: object = None, width: int = 1) -> tuple[Data, Groups]:
    """The data and its groups, if every fold can have a group to hold out."""
    sample = prepare(X, y, groups, use="compare", width=width)
    if len(sample.y) < 2 * FOLDS:
        problem = f"{len(sample.y)} rows are too few for {FOLDS} folds, which need {2 * FOLDS}."
        raise ValueError(" ".join([problem, *sample.notes]))
    check_classes(sample, MOST_CLASSES)
    data = standardized(sample)
    if not data.y_units.size:
        raise ValueError(f"{data.target} never varies, so there is nothing to predict.")
    chosen = folds.found(data) if groups is None else next(folds.named(data))._replace(chosen=True)
    if (count := folds.count(chosen.of)) < FOLDS:
        raise ValueError(f"There are only {count} groups, too few for {FOLDS} folds.")
    said = notes.of_columns(data) + notes.of_leak(data) + notes.of_codes(data)
    for k, label in enumerate(data.classes or ()):
        if (rows := np.sum(data.y == k)) < 4 * FOLDS:
            said.append(f"Class {label!r} has only {rows} rows, so the scores are rough.")
    return replace(data, notes=tuple(said)), chosen


def cross_validate(data: Data, groups: Groups, width: int, seed: int | Stream) -> Iterator[Trial]:
    """The trial after each fold, so that a caller can show its scores so far, or stop."""
    stream = as_stream(seed)
    for so_far in _fitted(data, groups, width, stream):
        yield so_far
    if groups.chosen:
        return
    best = so_far.outputs[so_far.best]
    expected = np.exp(best) @ np.arange(best.shape[1]) if data.classes else best[:, 0]
    runs = folds.runs(data, groups, data.y - expected)
    if runs and folds.can_split(data, runs.of):
        yield from _fitted(data, runs, width, stream)


def _fitted(data: Data, groups: Groups, width: int, stream: Stream) -> Iterator[Trial]:
    n, classes = len(data.y), len(data.classes or ())
    lists = long_lists(data.design)
    size = parameters(data.X.shape[1], lists, max(width, 1 + rivals.FEWEST_KNOTS))
    share, pairs = 2 / max(2, classes), comb(max(2, classes), 2)
    checks.effort(int(share * (n - n // FOLDS)), size, FITS * FOLDS * pairs)
    dealt, done = folds.deal(data, groups, stream), list[dict[str, rivals.Model]]()
    for k, label in enumerate(data.classes or ()):
        if not np.ptp(dealt[data.y == k]):
            raise ValueError(f"Class {label!r} of {data.target} is in too few rows or groups.")
    with progress(FOLDS, cost=10 * STEPS * n * size, unit="fold") as counter:
        for k in counter:
            out = dealt == k - 1
            models = rivals.fit(data.X[~out], data.y[~out], classes, lists, width, stream)
            done = [*done, models]
            yield Trial(data, groups, dealt, done)
