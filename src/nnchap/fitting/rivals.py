"""The three rivals of `compare`, each able to do more than the one before."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from .._arrays import Array
from ..losses import LOG_LOSS, SQUARED_ERROR, Loss
from ..network import Network
from ..stream import Stream
from . import units
from .penalty import left_over, regress
from .tries import generalized_cv, train
from .units import Units

RIVALS = ("linear", "bent", "network")  # simplest first
MODELS = ("nothing", *RIVALS)  # with the guess that ignores the inputs
KNOTS = 64  # at most, shared among the inputs
FEWEST_KNOTS = 3  # in each, however many there are
ROWS_PER_KNOT = 4  # and twice as many for classes, since a class says less than a number
CODES = 12  # an input that repeats no more values, such as a month, may bend at each
WORTH_BENDING = 4  # rows' worth of the line's error. A smaller gain is often a loss on new rows.

# For each input that bends: its lowest value, its knots and its highest.
Knots: TypeAlias = dict[int, Array]
Columns: TypeAlias = Callable[[Array, Knots], Array]


def hinges(X: Array, knots: Knots) -> Array:
    """X, and max(0, x − knot) for each knot. A penalty on these keeps the bends gentle."""
    return np.hstack([X, *(np.maximum(0, X[:, [j]] - each[1:-1]) for j, each in knots.items())])


def arcs(X: Array, knots: Knots) -> Array:
    """X, and squared hinges, which make a smooth curve from a few knots."""
    return np.hstack([X, *(np.maximum(0, X[:, [j]] - each[:-1]) ** 2 for j, each in knots.items())])


def bumps(X: Array, knots: Knots) -> Array:
    """X, and a tent on each knot. They make the same curves, but a penalty spares sharp bends."""
    tents = [
        np.interp(X[:, j], each, one) for j, each in knots.items() for one in np.eye(len(each))
    ]
    return np.column_stack([X, *tents])


class Part(NamedTuple):
    """A network with one output, on columns that are made from X."""

    network: Network
    x_units: Units = Units()
    columns: Columns = hinges
    knots: Knots | None = None

    def __call__(self, X: Array) -> Array:
        return self.network(self.columns(self.x_units.apply(X), self.knots or {}))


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


def multinomial(X: Array, logs: Array) -> list[Array]:
    """For each class, the parameters of a line whose softmax is nearest these log-probabilities.

    It is a weighted least squares, in which two classes' log-odds count where both are likely.
    """
    x_units, p = units.standard(X), np.exp(logs)
    A = np.column_stack([x_units.apply(X), np.ones(len(X))])
    W = p[:, :, None] * (np.eye(p.shape[1]) - p[:, None, :])
    gram = np.block([[A.T * w @ A for w in row] for row in W.T])
    theta = np.linalg.lstsq(gram, np.einsum("njk,nk,na->ja", W, logs, A).ravel(), rcond=1e-10)[0]
    lines = [Network([[each[:-1]]], [each[-1:]]) for each in np.split(theta, p.shape[1])]
    return [units.fold(line, x_units, Units()).theta for line in lines]


def knots_of(X: Array, inputs: list[int], most: int) -> Knots:
    """At evenly spaced quantiles of each of these inputs."""
    shares = np.linspace(0, 1, 2 + max(FEWEST_KNOTS, most // max(2, len(inputs))))
    values = {j: np.unique(X[:, j]) for j in inputs}
    return {
        j: each if len(each) <= min(CODES, most) else np.unique(np.quantile(X[:, j], shares))
        for j, each in values.items()
    }


def ways_to_bend(X: Array, y: Array, loss: Loss) -> list[tuple[Columns, Knots]]:
    """Gentle bends in every input, or sharp ones in the input along which a line misses most."""
    inputs = [j for j, x in enumerate(X.T) if len(np.unique(x)) > 2]  # a line joins two values
    if not inputs:
        return []
    misses = left_over(y, X)
    shuffled = Stream(0).uniform(len(y))  # breaks ties, in case the table is sorted
    smoothest = min(inputs, key=lambda j: np.diff(misses[np.lexsort([shuffled, X[:, j]])]).var())
    rows = len(X) if loss is SQUARED_ERROR else len(X) // 2
    return [
        (hinges, knots_of(X, inputs, min(KNOTS, rows // ROWS_PER_KNOT))),
        (arcs, knots_of(X, inputs, 0)),
        (bumps, knots_of(X, [smoothest], min(KNOTS, rows))),
    ]


def fit(
    X: Array, y: Array, classes: int, lists: Sequence[slice], width: int, stream: Stream
) -> dict[str, Model]:
    """Everything here, even the scaling and the knots, comes from these rows alone."""
    parts = [] if classes else [_parts(X, y, SQUARED_ERROR, lists, width, stream)]
    for j, k in combinations(range(classes), 2):
        rows = (y == j) | (y == k)
        parts.append(_parts(X[rows], 1.0 * (y[rows] == k), LOG_LOSS, lists, width, stream))
    return {name: Model([each[name] for each in parts], classes) for name in MODELS}


def _parts(
    X: Array, y: Array, loss: Loss, lists: Sequence[slice], width: int, stream: Stream
) -> dict[str, Part]:
    x_units = units.standard(X)
    y_units = units.standard(y) if loss is SQUARED_ERROR else Units()
    X, y = x_units.apply(X), y_units.apply(y)

    def bent(columns: Columns, knots: Knots) -> tuple[float, Part]:
        made = columns(X, knots)
        scale = units.standard(made)
        trained = regress(scale.apply(made), y, loss)
        part = Part(units.fold(trained.network, scale, y_units), x_units, columns, knots)
        return generalized_cv(trained, len(y), loss) + WORTH_BENDING / len(y), part

    line = regress(X, y, loss)
    network = train(X, y, width, stream, loss, always_twice=True, lists=lists).network
    guess = Network([np.zeros((1, X.shape[1]))], [[loss.constant(y)]])
    plain = {"nothing": guess, "linear": line.network, "network": network}
    parts = {name: Part(units.fold(each, x_units, y_units)) for name, each in plain.items()}
    tries = [(generalized_cv(line, len(y), loss), parts["linear"])]
    tries += [bent(*way) for way in ways_to_bend(X, y, loss)]
    return parts | {"bent": min(tries, key=lambda each: each[0])[1]}
