"""The three rivals of `compare`, each able to do more than the one before."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from .._arrays import Array
from ..losses import LOG_LOSS, SQUARED_ERROR, Loss
from ..network import Network
from ..stream import Stream
from . import units
from .penalty import regress
from .tries import generalized_cv, train

RIVALS = ("linear", "bent", "network")  # simplest first
MODELS = ("nothing", *RIVALS)  # with the guess that ignores the inputs
KNOTS = 64  # at most, shared among the inputs
FEWEST_KNOTS = 3  # in each, however many there are
ROWS_PER_KNOT = 8  # for classes. A number says more, so one row will do.
CODES = 12  # an input with no more different values, such as a month, may bend at each

# For each input that bends: its lowest value, its knots and its highest.
Knots: TypeAlias = dict[int, Array]
Columns: TypeAlias = Callable[[Array, Knots], Array]


def hinges(X: Array, knots: Knots) -> Array:
    """X, and max(0, x − knot) for each knot. A penalty on these keeps the bends gentle."""
    return np.hstack([X, *(np.maximum(0, X[:, [j]] - each[1:-1]) for j, each in knots.items())])


def bumps(X: Array, knots: Knots) -> Array:
    """X, and a tent on each knot. They make the same curves, but a penalty spares sharp bends."""
    tents = [
        np.interp(X[:, j], each, one) for j, each in knots.items() for one in np.eye(len(each))
    ]
    return np.column_stack([X, *tents])


class Part(NamedTuple):
    """A network with one output, on columns that are made from X."""

    network: Network
    knots: Knots
    columns: Columns = hinges

    def __call__(self, X: Array) -> Array:
        return self.network(self.columns(X, self.knots))


class Model(NamedTuple):
    """One part for a number. For classes, a part for each pair, which gives their log-odds."""

    parts: list[Part]
    classes: int

    def __call__(self, X: Array) -> Array:
        """A column of predictions, or a column of log-probabilities for each class."""
        if not self.classes:
            return self.parts[0](X)[:, None]
        against = np.zeros((len(X), self.classes, self.classes))  # log(p_k / p_j) at [row, j, k]
        for (j, k), part in zip(combinations(range(self.classes), 2), self.parts, strict=True):
            against[:, j, k] = part(X)
            against[:, k, j] = -against[:, j, k]
        return normalized(-np.logaddexp.reduce(against, axis=2))  # p_j = 1 / Σ_k (p_k / p_j)


def normalized(logs: Array) -> Array:
    """Log-probabilities that sum to 1 in each row."""
    return np.asarray(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))


def knots_of(X: Array, inputs: list[int], loss: Loss) -> Knots:
    """At evenly spaced quantiles of each of these inputs, as many as the rows allow."""
    most = min(KNOTS, len(X) if loss is SQUARED_ERROR else len(X) // ROWS_PER_KNOT)
    shares = np.linspace(0, 1, 2 + max(FEWEST_KNOTS, most // max(2, len(inputs))))
    values = {j: np.unique(X[:, j]) for j in inputs}
    return {
        j: each if len(each) <= CODES else np.unique(np.quantile(X[:, j], shares))
        for j, each in values.items()
    }


def ways_to_bend(X: Array, y: Array, loss: Loss) -> list[tuple[Columns, Knots]]:
    """Gentle bends in every input, or sharp ones in the input along which a line misses most."""
    inputs = [j for j, x in enumerate(X.T) if len(np.unique(x)) > 2]  # a line joins two values
    if not inputs:
        return [(hinges, {})]
    X_scaled, y_scaled = (units.standard(each).apply(each) for each in (X, y))
    misses = y_scaled - X_scaled @ np.linalg.lstsq(X_scaled, y_scaled)[0]
    shuffled = Stream(0).uniform(len(y))  # breaks ties, in case the table is sorted
    smoothest = min(inputs, key=lambda j: np.diff(misses[np.lexsort([shuffled, X[:, j]])]).var())
    return [(hinges, knots_of(X, inputs, loss)), (bumps, knots_of(X, [smoothest], loss))]


def fit(name: str, X: Array, y: Array, classes: int, width: int, stream: Stream) -> Model:
    """Everything here, even the scaling and the knots, comes from these rows alone."""
    if not classes:
        return Model([_part(name, X, y, SQUARED_ERROR, width, stream)], 0)
    parts = []
    for j, k in combinations(range(classes), 2):
        rows = (y == j) | (y == k)
        parts.append(_part(name, X[rows], 1.0 * (y[rows] == k), LOG_LOSS, width, stream))
    return Model(parts, classes)


def _part(name: str, X: Array, y: Array, loss: Loss, width: int, stream: Stream) -> Part:
    if name == "nothing":
        return Part(Network([np.zeros((1, X.shape[1]))], [[loss.constant(y)]]), {})
    y_units = units.standard(y) if loss is SQUARED_ERROR else units.Units()
    tries = []
    for columns, knots in ways_to_bend(X, y, loss) if name == "bent" else [(hinges, {})]:
        made = columns(X, knots)
        x_units = units.standard(made)
        scaled = x_units.apply(made), y_units.apply(y)
        if name == "network":
            trained = train(*scaled, width, stream, loss, always_twice=True)
        else:
            trained = regress(*scaled, loss)
        part = Part(units.fold(trained.network, x_units, y_units), knots, columns)
        tries.append((generalized_cv(trained, len(y), loss), part))
    return min(tries, key=lambda each: each[0])[1]
